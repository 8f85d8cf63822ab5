#include <gmock/gmock.h>

#include <pathlab/tests/program.hpp>

// Queries as points, and paths as JSON, GeoJSON and CSV.
namespace pathlab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// At this latitude a degree of longitude is half as long as one of latitude. The point 10,60 is
// 0.003 degrees (166.8 m) from `east`, and 0.002 degrees (222.4 m) from `north`.
class Routes : public ::testing::Test {
 protected:
  void SetUp() override {
    scratch_.write("roads.csv", "source,target,weight\neast,north,1.5\nnorth,far,2\n");
    scratch_.write(
        "places.csv",
        "node,lon,lat\neast,10.003,60\nnorth,10,60.002\nfar,10.05,60.05\nisland,-10.5,60\n");
  }

  Ended solve(std::vector<std::string> words) const {
    words.insert(words.begin(), {"solve", "roads.csv", "--graph-option", "coordinates=places.csv"});
    return run_pathlab(scratch_, words);
  }
  Ended run(const std::string& rest, std::vector<std::string> words = {"--out", "out"}) const {
    scratch_.write("s.yaml",
                   "figures: false\nrepetitions: 0\nalgorithms: [dijkstra]\n"
                   "graphs: [{file: roads.csv, coordinates: places.csv}]\n" +
                       rest);
    words.insert(words.begin(), {"run", "s.yaml"});
    return run_pathlab(scratch_, words);
  }
  std::string first_ends() const {
    const CsvRow row = read_csv(scratch_ / "out/runs.csv").at(0);
    return row.at("source") + " " + row.at("target");
  }

  Scratch scratch_;
};

TEST_F(Routes, APointStandsForTheNodeThatIsNearestInMetres) {
  const Ended ended = solve({"--from-near", "10, 60", "--to", "far", "--format", "json"});
  EXPECT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(ended.err, HasSubstr("the point 10,60 is 166.8 m from the nearest node, east"));
  EXPECT_THAT(ended.out,
              StartsWith(R"({"graph":"roads","source":"east","source_distance":166.79)"));
  EXPECT_THAT(ended.out,
              HasSubstr(R"("answers":[{"algorithm":"astar","status":"optimal","cost":3.5,)"
                        R"("path":["east","north","far"],"path_edges":2,"expanded":)"));
}

TEST_F(Routes, GeoJsonHasALineForEachAnswerAndNoneWithoutAPath) {
  EXPECT_THAT(
      solve({"--from", "east", "--to", "far", "--format", "geojson"}).out,
      StartsWith(
          R"({"type":"FeatureCollection","features":[{"type":"Feature","geometry":)"
          R"({"type":"LineString","coordinates":[[10.003,60.0],[10.0,60.002],[10.05,60.05]]})"));
  EXPECT_THAT(solve({"--from", "far", "--to", "far", "--format", "geojson"}).out,
              HasSubstr("[[10.05,60.05],[10.05,60.05]]"));
  const Ended none = solve({"--from", "far", "--to-near", "-10.5,60", "--format", "geojson"});
  EXPECT_THAT(none.out, HasSubstr(R"("geometry":null)")) << none.err;
  EXPECT_THAT(none.out, HasSubstr(R"("status":"unreachable","cost":null,"path":null)"));
}

TEST_F(Routes, AFarPointIsAnErrorUnlessWithinAllowsIt) {
  const std::pair<const char*, const char*> refusals[] = {
      {"60,10", "are longitude and latitude swapped? 10,60 would fit"},
      {"10,61", "'within' allows more than 10 km"},
      {"60,100", "not on the globe"},
      {"10,5,60,1", "takes X,Y"},
      {"nan,60", "must be a number"}};
  for (const auto& [point, message] : refusals) {
    const Ended ended = solve({"--from-near", point, "--to", "far"});
    EXPECT_EQ(ended.status, 2) << point;
    EXPECT_THAT(ended.err, HasSubstr(message));
  }
  EXPECT_EQ(solve({"--from-near", "10,61", "--to", "far", "--within", "2e5"}).status, 0);
  const Ended strict = run("queries: {within: 100, pairs: [[{near: [10, 60]}, far]]}");
  EXPECT_EQ(strict.status, 2);
  EXPECT_THAT(strict.err, HasSubstr("s.yaml:5"));
  const Ended bare =
      run_pathlab(scratch_, {"solve", "roads.csv", "--from-near", "1,1", "--to", "far"});
  EXPECT_THAT(bare.err, HasSubstr("needs a graph with coordinates"));
}

TEST_F(Routes, OnAGridAPointAvoidsBlockedCells) {
  scratch_.write("g.map", "type octile\nheight 2\nwidth 3\nmap\n@..\n...\n");
  EXPECT_THAT(run_pathlab(scratch_, {"solve", "g.map", "--from-near", "0,0.1", "--to-near", "2.2,0",
                                     "--format", "json"})
                  .out,
              HasSubstr(R"("source":"0,1","source_distance":0.9,"target":"2,0")"));
}

TEST_F(Routes, TablesOfPointsAreReadAsPeopleSaveThem) {
  for (const char* table :
       {"source_x,source_y,target_x,target_y\n10,60,10.05,60.05\n",
        "Trips\r\nTarget Lat;Target Lon;Source Lat;Source Lon\r\n\r\n60,05;10,05;60;10\r\n",
        "source,target,source_x,source_y,target_x,target_y\neast,far,0,0,0,0\n"}) {
    scratch_.write("trips.csv", table);
    const Ended ended = run("queries: {file: trips.csv}");
    ASSERT_EQ(ended.status, 0) << ended.err;
    EXPECT_EQ(first_ends(), "east far") << table;
  }
  scratch_.write("trips.csv", "60.05 10.05 60 10\n");
  run("queries: {file: trips.csv, columns: {source_x: 2, source_y: 1, target_x: 4, target_y: 3}}");
  EXPECT_EQ(first_ends(), "far east");
  scratch_.write("trips.csv", "source_x,source_y,target_x,other\n10,60,10.05,60.05\n");
  EXPECT_THAT(run("queries: {file: trips.csv}").err, HasSubstr("which column is the target_y"));
}

TEST_F(Routes, PathsSurviveResumingAndMergingAndAreNeverOutdated) {
  const std::string queries = "queries: {pairs: [[east, far], [far, island], [far, far]]}\n";
  const auto paths_in = [&](const std::string& folder) {
    return contents(scratch_ / folder / "paths.csv");
  };
  run(queries);
  EXPECT_THAT(run(queries + "paths: true").err, HasSubstr("3 have a changed `paths`"));
  const std::string paths = paths_in("out");
  EXPECT_THAT(paths, StartsWith("graph,algorithm,graph_id,algorithm_id,"));
  for (const char* line : {R"(,0,"[""east"",""north"",""far""]")", ",1,[]\n", R"(,2,"[""far""]")"})
    EXPECT_THAT(paths, HasSubstr(line));

  EXPECT_THAT(run(queries + "paths: true").err, HasSubstr("every row is stored already"));
  EXPECT_EQ(paths_in("out"), paths);
  run(queries + "paths: true", {"--shard", "0/2", "--out", "a"});
  run(queries + "paths: true", {"--shard", "1/2", "--out", "b"});
  run_pathlab(scratch_, {"merge", "a", "b", "--out", "both"});
  EXPECT_EQ(paths_in("both"), paths);

  run(queries);
  EXPECT_FALSE(exists(scratch_ / "out/paths.csv"));
  scratch_.write("out/paths.csv", "mine\n");
  run(queries);
  EXPECT_EQ(paths_in("out"), "mine\n");
}

}  // namespace
}  // namespace pathlab::testing
