#include <pathlab/generators/formats/edge_list.hpp>
#include <pathlab/generators/formats/estimates.hpp>
#include <pathlab/tests/generators/sources.hpp>

namespace pathlab::detail {
namespace {

using namespace pathlab::testing;

class EdgeList : public ::testing::Test {
 protected:
  Source read(const std::string& edges, const TableOptions& options = {},
              const std::string& nodes = "") {
    return read_edge_list({.edges = scratch.write("e.csv", edges),
                           .nodes = nodes.empty() ? "" : scratch.write("n.csv", nodes),
                           .options = options});
  }
  // The edges, or the message that refuses them.
  std::string outcome(const std::string& edges, const TableOptions& options = {},
                      const std::string& nodes = "") {
    try {
      return edges_of(read(edges, options, nodes));
    } catch (const InputError& error) {
      return error.what();
    }
  }

  Scratch scratch;
};

TEST_F(EdgeList, FilesAsPeopleSaveThemGiveOneGraph) {
  for (const char* text : {
           "source,target,weight\n1,2,1.5\n2,3,1200\n",
           "\xEF\xBB\xBF\"From\",\"To\",\"Length (m)\"\r\n\"1\",2,\"1.5\"\r\n\"2\",3,1.2e+03",
           "Roads\nExported: 2024-05-01\n\nSOURCE;TARGET;COST\n1;2;1,5\n;;\n2;3;1.200\n",
           "sep=;\nfrom_node_id;to_node_id;km\n1;2;1,5\n2;3;1 200\n",
           "u\tname\tv\tweight\n1\t\t2\t1.5\n2\tHigh St, west\t3\t1,200.0\n",
           "weight , target , source,\n 1.5 , 2 , 1,\n  \n1200, 3, 2,\n",
           ",source,target,weight\n0,1.0,2.0,1.5\n1,2,3e+00,1200\n",
           "source,target,note,weight\n1,2,\"two\nlines, \"\"quoted\"\"\",1.5\n2,3,5\" pipe,1200\n",
           "source,target,weight\n1,2,\"1,5\"\nsource,target,weight\n2,3,1200\n",
           "source|target|weight|length\r1|2|1.5|7\r2|3|1200|7\r",
           "source,target,weight\n1\u00a0,2,1.5\n2,3,1200\n",
           "1,2,1.5\n2,3,1200",
           "Road network export\n1, 2, 1.5\n2, 3, 1200",
           "# it's \"a graph\n% of roads\n1 2 1.5\n# more\n  2\t3   1200\n",
           "# weight source target\n1.5 1 2\n1200 2 3\n",
           "1 2 1,5\n2 3 1200\n",
       }) {
    EXPECT_EQ(outcome(text), "1-2 1.5, 2-3 1200") << text;
  }
}

TEST_F(EdgeList, NamesStayAsTyped) {
  EXPECT_EQ(outcome("New York,Los Angeles\nSan Jose,New York\n"),
            "New York-Los Angeles 1, San Jose-New York 1");
  EXPECT_EQ(outcome("\"a b\" 010 2\n10 \"#c\" 3\n"), "a b-010 2, 10-#c 3");
  EXPECT_EQ(outcome("s,u,1\nu,v,2\n"), "s-u 1, u-v 2");
  EXPECT_EQ(outcome("s,u\nu,v\nv,t\n"), "s-u 1, u-v 1, v-t 1");
}

TEST_F(EdgeList, OptionsSettleWhatIsAmbiguous) {
  const auto settles = [&](const std::string& text, const char* remedy, const TableOptions& options,
                           const char* edges) {
    EXPECT_THAT(outcome(text), HasSubstr(remedy)) << text;
    EXPECT_EQ(outcome(text, options), edges) << text;
  };
  settles("a,b,km\nx,y,2\n", "columns: {source: NAME}",
          {.columns = {{"source", "A"}, {"target", "b"}}}, "x-y 2");
  settles("0 5 6 2\n1 6 7 3\n", "4 columns and no header",
          {.columns = {{"source", "2"}, {"target", "3"}, {"weight", "4"}}}, "5-6 2, 6-7 3");
  settles("from,to,length,time\nx,y,2,3\n", "both 'length' and 'time'",
          {.columns = {{"weight", "time"}}}, "x-y 3");
  settles("from,to,lanes\nx,y,2\n", "or 'none'", {.columns = {{"weight", "none"}}}, "x-y 1");
  settles("x;y;1,234\n", "decimal: comma", {.decimal = ','}, "x-y 1.234");
  settles("x;y;1.234\n", "decimal: point", {.decimal = ','}, "x-y 1234");
  settles("u,v\nv,t\n", "header: false", {.header = false}, "u-v 1, v-t 1");
  EXPECT_EQ(outcome("x,y,1.234\n"), "x-y 1.234");
  EXPECT_EQ(outcome("x;y;1,234\ny;z;0,5\n"), "x-y 1.234, y-z 0.5");
  EXPECT_EQ(
      outcome("town,city\nx,y\n", {.header = true, .columns = {{"source", "1"}, {"target", "2"}}}),
      "x-y 1");
}

TEST_F(EdgeList, NamesTheLineAndTheCauseOfBadRows) {
  const std::pair<const char*, const char*> cases[] = {
      {"from,to,cost\na,b,1,5\n", "e.csv:2: this row has 4 cells"},
      {"from,to,cost\na,b,\n", "e.csv:2: this row has no weight"},
      {"from,to,cost\na,b,1\nTotal,,1\n", "e.csv:3: this row has no target"},
      {"from,to,cost\na,b,12 km\n", "not '12 km'"},
      {"from,to,cost\na,b,-1\n", "from 0 up"},
      {"from;to;cost\na;b;1.5\nb;c;2,5\n", "e.csv:3: '2,5' does not fit the decimal point"},
      {"from,to,cost,note\na,b,1,\"x\nb,c,2,\"y\"\nc,d,3,z\n", "e.csv:2: a quote that opens"},
      {"from,to,cost\n4.68E+09,b,1\n", "lost digits"},
      {"from,to,cost\nZ\xFCrich,b,1\n", "UTF-8"},
      {"a #b 1\n#b c 1\n", "begins like a comment"},
      {"from,to,cost\n#N/A,b,1\nb,c,1\n", "e.csv:2: cannot tell whether this line is a comment"},
      {"#N/A,b,1\nb,c,1\n", "e.csv:1: cannot tell whether"},
      {"a b\nb c 1\nc d 1\n", "this row has 3 cells"},
      {"from,to,cost\n", "no nodes"},
      {"", "no rows"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(outcome(text), HasSubstr(message)) << text;
  EXPECT_THAT(outcome(std::string(30'000, ',') + "x"), HasSubstr("more than 20000 columns"));
  EXPECT_THAT(outcome("a,b,1", {.columns = {{"source", "0"}}}), HasSubstr("count from 1"));
  EXPECT_THAT(outcome("a,b,1", {.columns = {{"source", "2"}}}), HasSubstr("column 2 is wanted"));
}

TEST_F(EdgeList, TheNoteSaysWhatWasReadAndSkipped) {
  EXPECT_THAT(read("My roads\nfrom;to;km;oneway\na;b;1,5;yes\n").notes,
              ElementsAre("read 2 nodes and 1 directed arc, with no coordinates; columns source: "
                          "from, target: to, weight: km; decimal commas; skipped 1 row at the top, "
                          "from 'My roads'; directions from column 'oneway'"));
}

TEST_F(EdgeList, WarnsOfNamesThatNearlyMatch) {
  EXPECT_THAT(read("Bern,Basel,1\nBERN.,Chur,2\n").notes,
              Contains(HasSubstr("'Bern' and 'BERN.' are two nodes")));
}

TEST_F(EdgeList, TakesCoordinatesFromANodeFile) {
  const auto earth =
      std::get<Network>(read("a,b,1", {}, "name;Lat;Lon\nb;1,5;2\na;3;\u22124\nc;0;0").graph);
  EXPECT_EQ(earth.geometry, Geometry::geographic);
  EXPECT_THAT(earth.points, ElementsAre(Point{-4, 3}, Point{2, 1.5}, Point{}));
  const auto plane = std::get<Network>(read("a,b,1", {}, "a 1523373 7\r\nb 0 0").graph);
  EXPECT_EQ(plane.geometry, Geometry::plane);
  EXPECT_EQ(plane.points[0], (Point{1523373, 7}));
  EXPECT_THAT(outcome("a,b,1", {}, "a,0,0"), HasSubstr("n.csv: node 'b' has no coordinates"));
  EXPECT_THAT(outcome("a,b,1", {}, "a,0,0\na,1,1"), HasSubstr("n.csv:2: node 'a' is listed twice"));
}

TEST(QueryTable, ReadsNamesAndCells) {
  const Scratch scratch;
  std::vector<std::string> notes;
  for (const char* text : {"query,target,source\n0,\"3,4\",\"1,2\"\n", "1,2;3,4", "1,2 3,4"}) {
    const auto queries = read_query_table(scratch.write("q.csv", text), {}, notes);
    ASSERT_EQ(queries.size(), 1) << text;
    EXPECT_EQ(queries[0].source + ">" + queries[0].target, "1,2>3,4");
  }
}

TEST(Estimates, AreReadAsTypedWithOrWithoutTargets) {
  const Scratch scratch;
  const auto read = [&](const char* text) { return read_estimates(scratch.write("h.csv", text)); };
  const ListedEstimate plain = read("a,4\nb,0.10\n").at(1);
  EXPECT_EQ(plain.node + plain.target + plain.value.text(), "b0.1");
  EXPECT_EQ(plain.where.line, 2);
  const ListedEstimate aimed = read("Target;Node;Estimate\nt;a;2,5\n").at(0);
  EXPECT_EQ(aimed.node + aimed.target + aimed.value.text(), "at2.5");
  EXPECT_THAT(input_error([&] { read("a,t,4\n"); }), HasSubstr("head one column 'node'"));
  EXPECT_THAT(input_error([&] { read("node,h\na,NaN\n"); }), HasSubstr("h.csv:2: an estimate"));
}

}  // namespace
}  // namespace pathlab::detail
