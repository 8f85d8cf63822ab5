// Every figure, and its data file, counts what it leaves out.

#include <pathlab/tests/experiments/report/reports.hpp>

namespace pathlab::testing {
namespace {

class FigureNotes : public Reports {
 protected:
  void have_algorithms(int count) {
    std::vector<ConfigurationRecord> algorithms(count);
    for (int index = 0; index < count; ++index)
      algorithms[index].algorithm = static_cast<char>('a' + index);
    suite.graphs = {example_graph("grid", 4, algorithms)};
  }

  std::string data(const std::string& name) const { return file("figures/" + name + ".dat"); }
};

RowEdit ends_last_query_as(Status status) {
  return [=](auto&, auto&, RunRow& row) {
    if (row.query == 3) row = {.query = 3, .status = status};
  };
}

TEST_F(FigureNotes, AProfileKeepsTheQueriesThatNobodyFinished) {
  run("figures: [profile]", ends_last_query_as(Status::limit));
  for (const char* name : {"profile-expanded", "profile-time"}) {
    EXPECT_THAT(data(name), HasSubstr("# dijkstra\n1 0\n2 75\n2.2 75\n"));
    EXPECT_THAT(data(name), HasSubstr("# astar\n1 75\n2.2 75\n"));
    EXPECT_THAT(data(name), HasSubstr("# No algorithm solved 1 of 4 queries"));
  }
  if (lacks_gnuplot()) GTEST_SKIP() << "needs gnuplot";
  EXPECT_THAT(file("figures/profile-time.svg"), HasSubstr("No algorithm solved 1 of 4 queries"));
}

TEST_F(FigureNotes, AProfileLeavesOutWhatCouldNotBeAsked) {
  run("figures: [profile]", ends_last_query_as(Status::invalid));
  EXPECT_THAT(data("profile-expanded"), HasSubstr("# astar\n1 100\n"));
  EXPECT_THAT(data("profile-expanded"), HasSubstr("# Leaves out 1 of 4 queries"));
}

TEST_F(FigureNotes, AProfileDrawsAnAlgorithmThatFinishedNothing) {
  run("figures: [profile]", [](auto&, auto& configuration, RunRow& row) {
    if (configuration.algorithm == "astar") row = {.query = row.query, .status = Status::limit};
  });
  EXPECT_THAT(data("profile-time"), HasSubstr("# astar\n1 0\n1.1 0\n"));
}

TEST_F(FigureNotes, CountUnfinishedQueries) {
  sweep_graphs({1, 10, 100}, 1);
  run("figures: true", [](auto& graph, auto& configuration, RunRow& row) {
    if (row.query == 0) row.status = Status::suboptimal, row.cost = 30;
    if (graph.nodes == 100) hits_limit()(graph, configuration, row);
  });
  for (const std::string type : {"rank", "quality"}) {
    EXPECT_THAT(data(type + "-expanded-rgg-0"), HasSubstr("# Leaves out 1 of 4 queries")) << type;
  }
  EXPECT_THAT(data("scatter-expanded-rgg-0"), HasSubstr("0 at the right, 1 at the top"));
  EXPECT_THAT(data("scaling-expanded-rgg"), HasSubstr("# Leaves out 1 point with unfinished"));
}

TEST_F(FigureNotes, CountWhatALogarithmicAxisCannotShow) {
  run("figures: [scatter, rank, profile]", [](auto&, auto& configuration, RunRow& row) {
    if (configuration.algorithm == "astar" && row.query % 2 == 0) row.expanded = 0;
  });
  EXPECT_THAT(data("scatter-expanded-grid"), HasSubstr("# Leaves out 2 points"));
  EXPECT_THAT(data("rank-expanded-grid"), HasSubstr("# Leaves out 1 point"));
  EXPECT_THAT(data("profile-expanded"), HasSubstr("# On 2 queries the best value is 0"));
}

TEST_F(FigureNotes, CountAlgorithmsThatAreNotDrawn) {
  have_algorithms(14);
  run("figures: [scatter, rank, profile]", [](auto&, auto& configuration, RunRow& row) {
    if (configuration.algorithm == "c") row.expanded.reset();
  });
  EXPECT_THAT(data("scatter-expanded-grid"), HasSubstr("# Shows the first 2 of 14 algorithms."));
  for (const char* name : {"rank-expanded-grid", "profile-expanded"}) {
    EXPECT_THAT(data(name), HasSubstr("# Shows the first 12 of 14 algorithms."));
    EXPECT_THAT(data(name), HasSubstr("# Leaves out 1 algorithm with no value: c."));
  }
}

TEST_F(FigureNotes, CountFamiliesAndPointsThatAreNotDrawn) {
  sweep_graphs({1, 2, 3, 4, 5, 6, 7, 8}, 1);
  suite.graphs[0].query_count = 2001;
  run("figures: true");
  EXPECT_THAT(data("scatter-expanded-rgg-0"), HasSubstr("# Shows 1,001 of 2,001 queries"));
  EXPECT_THAT(data("rank-expanded-rgg-5"), HasSubstr("2 more families are not drawn"));
  EXPECT_THAT(file("report.html"), HasSubstr("Some figures leave out rgg-5, rgg-6, rgg-7"));

  run("figures: [rank]");
  EXPECT_THAT(data("rank-expanded-rgg-7"), Not(HasSubstr("not drawn")));
  EXPECT_THAT(data("rank-expanded-rgg-7"), HasSubstr("# astar"));
}

TEST_F(FigureNotes, APictureCountsTheAlgorithmsThatItLacks) {
  Block block = example_block(suite.graphs[0], 0, 1);
  block.runs[0].picture = {0, 1, 1, {Picture::explored_forward}};
  {
    Store store(scratch.folder(), false);
    store.begin(suite, example_sitting());
    store.commit(block);
  }
  run("figures: [picture]");
  EXPECT_THAT(file("figures/picture-grid.svg"), HasSubstr("Shows 1 of 2 algorithms."));
}

}  // namespace
}  // namespace pathlab::testing
