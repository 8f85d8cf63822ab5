// Users' names stay text, and stay apart, in every file of a report.

#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/tests/experiments/report/reports.hpp>
#include <pathlab/tests/program.hpp>

namespace pathlab::testing {
namespace {

class Names : public Reports {
 protected:
  void name_algorithms(const std::vector<std::string>& names) {
    std::vector<ConfigurationRecord> algorithms;
    algorithms.reserve(names.size());
    for (const std::string& name : names) {
      algorithms.push_back({.algorithm = name, .algorithm_id = file_safe(name)});
    }
    suite.graphs = {example_graph("grid", 1, algorithms)};
  }
};

TEST_F(Names, OfAnyScriptPassThroughPdflatex) {
  name_algorithms({"A*ε (w ≤ 2)", "h₁² → ∞", "Жук", "東京 🚀", "Gdańsk, Łódź, Dąbrowa", "«Þór»",
                   "Zu\u0308rich", "Αθήνα"});
  run("tables: [{name: Время, title: Время ≥ 5 µs}]");
  const std::string table = file("tables/время.tex") + file("tables/Время.tex");
  EXPECT_THAT(table, HasSubstr(R"(A*\ensuremath{\varepsilon} (w \ensuremath{\leq} 2))"));
  EXPECT_THAT(table, HasSubstr(R"(Z\"{u}rich)"));

  if (Program(scratch.folder(), {"-c", "command -v pdflatex"}, "sh").wait().status != 0) {
    GTEST_SKIP() << "needs pdflatex";
  }
  scratch.write("paper.tex", R"(\documentclass{article}\usepackage{booktabs}\begin{document}
                                \listoftables\input{tables/Время}\end{document})");
  for (int pass = 0; pass < 2; ++pass) {  // the second reads back the caption and the label
    const Ended latex =
        Program(scratch.folder(), {"-interaction=nonstopmode", "paper.tex"}, "pdflatex").wait();
    EXPECT_EQ(latex.status, 0) << latex.out;
  }
}

TEST_F(Names, OfAnyScriptKeepTheirFilesApart) {
  suite.graphs[0].graph = suite.graphs[0].graph_id = "Москва";
  run("tables: [{name: время}, {name: память}, {name: 時間 – 1}, {name: 記憶 – 1}]\n"
      "figures: [scatter]");
  for (const std::string name : {"время", "память", "時間-1", "記憶-1"}) {
    EXPECT_TRUE(exists(scratch / ("tables/" + name + ".csv"))) << name;
  }
  EXPECT_TRUE(exists(scratch / "figures/scatter-expanded-Москва.dat"));
}

TEST_F(Names, AreNoFormulasInASpreadsheet) {
  name_algorithms({"=1+1", "@SUM(A1)", "+h", "-h, -g", " =2", "＝3", "-5"});
  run(R"(tables: [{name: t, rows: algorithm}]
expect:
  - {claim: =A1, status: optimal}
  - {claim: T, citation: C, metric: cost, where: {algorithm: +h},
     published: {columns: [{title: "@c"}], rows: [{title: =r, values: [-1]}]}})");
  EXPECT_THAT(file("tables/t.csv"),
              ::testing::ContainsRegex(
                  "\n'=1\\+1,.*\n'@SUM.A1.,.*\n'\\+h,.*\n\"'-h, -g\",.*\n' =2,.*\n'＝3,.*\n-5,"));
  EXPECT_THAT(file("tables/expectations.csv"), HasSubstr("\n'=A1,true"));
  EXPECT_THAT(file("tables/published.csv"), HasSubstr("\n'=r,'@c,-1,2.5,"));
  EXPECT_THAT(file("runs.csv"), HasSubstr("\ngrid,=1+1,"));
}

}  // namespace
}  // namespace pathlab::testing
