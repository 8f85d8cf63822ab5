#include <pathlab/experiments/cluster/slurm.hpp>
#include <pathlab/tests/experiments/cli/long_run.hpp>

namespace pathlab::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// With an empty PATH, so that these tests never reach a real cluster.
Ended submit_without_slurm(const Scratch& scratch, std::vector<std::string> words) {
  words.insert(words.begin(), {"PATH=/nonexistent", PATHLAB_PROGRAM, "submit", "study.yaml"});
  return Program(scratch.folder(), std::move(words), "env").wait();
}

TEST(Submit, SpellsRanges) {
  EXPECT_EQ(detail::as_ranges({0, 1, 2, 4, 6, 7}), "0-2,4,6-7");
  EXPECT_EQ(detail::as_ranges({5}), "5");
}

TEST(Submit, DryRunPrintsScriptsAndWritesNothing) {
  const Scratch scratch;
  scratch.write("study.yaml", two_graph_suite(5));
  const Ended ended =
      submit_without_slurm(scratch, {"--dry-run", "--shards", "1500", "--partition", "short",
                                     "--time", "1:00:00", "--mem", "2G", "--jobs", "2",
                                     "--sbatch=--comment=it's mine", "--sbatch", "--exclusive"});
  EXPECT_EQ(ended.status, 0) << ended.err;
  EXPECT_THAT(ended.out, AllOf(HasSubstr("#!/bin/sh"), HasSubstr("--cpus-per-task=2"),
                               HasSubstr("--partition=short --time=1:00:00 --mem=2G "
                                         "'--comment=it'\\''s mine' --exclusive --array=0-1000 "),
                               HasSubstr("--array=0-498 "), HasSubstr("shard.sh 1001\n")));
  EXPECT_FALSE(exists(scratch / "results"));
}

TEST(Submit, LeavesOutOnlyShardsThatAreFinishedForThisSuite) {
  const Scratch scratch;
  const auto planned = [&] {
    return submit_without_slurm(scratch, {"--dry-run", "--shards", "3"}).out;
  };
  scratch.write("study.yaml", two_graph_suite(5));
  run_pathlab(scratch, {"run", "study.yaml", "--shard", "1/3"});
  // A store that has too few rows for its shard.
  run_pathlab(scratch,
              {"run", "study.yaml", "--shard", "2/6", "--out", "results/study/shard-2-of-3"});
  EXPECT_THAT(planned(), HasSubstr("--array=0,2 "));
  scratch.write("study.yaml", two_graph_suite(5, "dijkstra, bidirectional-astar, astar"));
  EXPECT_THAT(planned(), HasSubstr("--array=0-2 "));
}

TEST(Submit, RefusesBadInputBeforeItLooksForSlurm) {
  const Scratch scratch;
  scratch.write("study.yaml", "graphs: [{edges: [[a, b, 1]]}]\nqueries: {pairs: [[a, c]]}\n");
  EXPECT_THAT(submit_without_slurm(scratch, {}).err, HasSubstr("study.yaml:2"));
  scratch.write("study.yaml", two_graph_suite(5));
  for (const std::string word :
       {"--sbatch=lab", "--sbatch=--account lab", "--sbatch=--array=1", "--shards=0"})
    EXPECT_EQ(submit_without_slurm(scratch, {word}).status, 2) << word;
  const Ended ended = submit_without_slurm(scratch, {});
  EXPECT_EQ(ended.status, 3);
  EXPECT_THAT(ended.err, HasSubstr("login node"));
  EXPECT_FALSE(exists(scratch / "results"));
}

TEST(Submit, StaysWithinSlurmsDefaultNumberOfJobs) {
  const Scratch scratch;
  scratch.write("study.yaml", "graphs: [{edges: [[a, b, 1]]}]\n");
  const Ended ended = submit_without_slurm(scratch, {"--dry-run", "--shards", "10000"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, AllOf(HasSubstr("MaxJobCount"), HasSubstr("--shards 9998 at most")));
  EXPECT_EQ(submit_without_slurm(scratch, {"--dry-run", "--shards", "9998"}).status, 0);
}

// Stands in for Slurm's four tools at a site with several clusters, of which sbatch likes the last
// that it is offered. A cluster's queue is a file. Only `far` has small limits.
constexpr const char* several_clusters = R"sh(#!/bin/sh
tool=${0##*/} cluster=${SLURM_CLUSTERS:-} tasks=N/A
[ $tool = sbatch ] && cluster=${cluster:-$SBATCH_CLUSTERS}
for word; do
  case $word in
    --cluster=* | --clusters=*) cluster=${word#*=} ;;
    --job-name=*) name=${word#*=} ;;
    --array=*) range=${word#*=} tasks=$(seq ${range%-*} ${range#*-}) ;;
  esac
done
queue=queue-${cluster##*,}
touch $queue
case $tool in
  scontrol) [ "$cluster" != far ] || printf 'MaxArraySize = 2\nMaxJobCount = 5\n' ;;
  squeue) echo "CLUSTER: $cluster" && cat $queue ;;
  scancel) sed -i "/^$word /d" $queue ;;
  sbatch)
    echo >>ids && id=$(wc -l <ids)
    for task in $tasks; do echo "$id $task PENDING $name" >>$queue; done
    echo "$id${cluster:+;}${cluster##*,}" ;;
esac
)sh";

class SeveralClusters : public ::testing::Test {
 protected:
  void SetUp() override {
    scratch_.write("study.yaml", "graphs: [{edges: [[a, b, 1]]}]\n");
    for (const std::string tool : {"sbatch", "squeue", "scontrol", "scancel"})
      permissions(scratch_.write("bin/" + tool, several_clusters),
                  std::filesystem::perms::owner_all);
  }
  Ended submit(const std::string& flags, const std::string& variables = "") const {
    return Program(scratch_.folder(),
                   {"-c",
                    "unset SBATCH_CLUSTERS SLURM_CLUSTERS; PATH=$PWD/bin:$PATH " + variables +
                        " \"$0\" submit study.yaml " + flags,
                    PATHLAB_PROGRAM},
                   "sh")
        .wait();
  }

  Scratch scratch_;
};

TEST_F(SeveralClusters, RepeatingSubmitsNothingHoweverTheClusterWasNamed) {
  int folder = 0;
  for (const auto& [flag, variable] : std::vector<std::pair<std::string, std::string>>{
           {"--sbatch=--clusters=far", ""},
           {"--sbatch --cluster=far", "SLURM_CLUSTERS=near"},
           {"--sbatch=--clusters=near,far", ""},
           {"", "SBATCH_CLUSTERS=far"},
           {"", "SLURM_CLUSTERS=far"}}) {
    SCOPED_TRACE(flag + variable);
    const std::string common = "--shards 3 --out out" + std::to_string(++folder) + " ";
    EXPECT_THAT(submit(common + flag, variable).out, HasSubstr("on far: shards 0-1 of 3"));
    for (const Ended& again : {submit(common + flag, variable), submit(common),
                               submit(common + "--sbatch=--clusters=near")}) {
      EXPECT_EQ(again.out, "");
      EXPECT_THAT(again.err, HasSubstr("3 in the queue, 0 to submit"));
    }
  }
}

TEST_F(SeveralClusters, JobsStayTogetherUntilTheyHaveAllLeft) {
  ASSERT_EQ(submit("--shards 2 --sbatch=--clusters=far").status, 0);
  EXPECT_THAT(submit("--shards 3").err, HasSubstr("`scancel --clusters=far 1 2`"));
  const std::string queue = contents(scratch_ / "queue-far");
  scratch_.write("queue-far", queue.substr(queue.find('\n') + 1));
  EXPECT_EQ(submit("").out, "job 3 on far: shards 0 of 2\njob 4 on far: merge and report\n");
  EXPECT_THAT(contents(scratch_ / "queue-far"), Not(HasSubstr("2 N/A"))) << "the earlier merge";
  scratch_.write("queue-far", "");
  EXPECT_THAT(submit("--sbatch=--clusters=near").out, HasSubstr("on near: shards 0-1 of 2"));
}

TEST_F(SeveralClusters, TooManyJobsAreRefusedBeforeAnyIsSent) {
  EXPECT_THAT(submit("--shards 4 --sbatch=--clusters=far").err, HasSubstr("--shards 3 at most"));
  EXPECT_EQ(submit("--sbatch=--clusters").status, 2);
  EXPECT_FALSE(exists(scratch_ / "ids"));
}

TEST_F(SeveralClusters, TheFrozenSuiteCanItselfBeSubmitted) {
  ASSERT_EQ(submit("--out out").status, 0);
  scratch_.write("queue-", "");
  remove(scratch_ / "study.yaml");
  create_symlink("out/slurm/study.yaml", scratch_ / "study.yaml");
  EXPECT_THAT(submit("--out out").out, HasSubstr("shards 0-7 of 8"));
}

class Cluster : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("PATHLAB_PRIVATE_SLURM") == nullptr)
      GTEST_SKIP() << "needs the private cluster of scripts/with-slurm.sh";
  }

  std::string shell(const std::string& script) const {
    const Ended ended = Program(folder_, {"-c", script}, "sh").wait();
    EXPECT_EQ(ended.status, 0) << script << '\n' << ended.err;
    return ended.out;
  }
  Ended submit(std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {"submit", "my study.yaml"});
    return Program(folder_, std::move(words)).wait();
  }
  void write(const std::string& name, const std::string& text) const {
    create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
  }
  void open_the_queue() const {
    shell("squeue -h -o %F | uniq | xargs -I ID scontrol update job=ID partition=open");
  }
  // Returns what the last merge job said.
  std::string wait_for_the_jobs() const {
    shell("timeout 120 sh -c 'while squeue -h | grep -q .; do sleep 0.2; done'");
    return shell("cd results/*/slurm && cat \"$(ls -v merge-*.log | tail -n 1)\"");
  }

  Scratch scratch_;
  std::filesystem::path folder_ = scratch_.folder();
};

TEST_F(Cluster, FinishesAfterACancelledTaskInAnAwkwardFolder) {
  folder_ /= R"(Ann's "best" 100% %20j $HOME `x` \n)";
  const std::string suite = two_graph_suite(20);
  write("my study.yaml", suite);
  const Ended first = submit({"--shards", "6", "--partition", "closed", "--time", "5"});
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(first.out, AllOf(HasSubstr("shards 0-3 of 6"), HasSubstr("shards 4-5 of 6")));
  EXPECT_EQ(submit().out, "") << "every shard is in the queue";

  write("my study.yaml", two_graph_suite(21));
  EXPECT_THAT(submit().err, HasSubstr("scancel"));
  shell("scancel $(squeue -h -r -o '%i %j' | awk '/_1 .*-4$/ { print $1 }')");
  open_the_queue();
  EXPECT_THAT(wait_for_the_jobs(), HasSubstr("Missing shard: 5 "));

  write("my study.yaml", suite);
  EXPECT_THAT(submit().out, AllOf(HasSubstr("shards 5 of 6"), Not(HasSubstr("shards 0"))));
  EXPECT_THAT(wait_for_the_jobs(), Not(HasSubstr("incomplete")));
  EXPECT_EQ(rows_without_times(folder_ / "results/study"), clean_rows(suite));
  EXPECT_EQ(submit().out, "") << "the report is complete";
}

TEST_F(Cluster, ResubmitsWhileOthersWaitAndFollowsAnEditedSuite) {
  const std::string suite =
      "figures: false\ngraphs: [{file: beside.gr}, {file: in-data.gr}]\nqueries: {random: 4}\n";
  write("beside.gr", "p sp 2 2\na 1 2 5\na 2 1 5\n");
  write("data/in-data.gr", "p sp 2 2\na 1 2 7\na 2 1 7\n");
  write("my study.yaml", suite + "algorithms: [dijkstra]\n");
  ASSERT_EQ(submit({"--shards", "2", "--partition", "closed", "--data", "data"}).status, 0);
  shell("scancel $(squeue -h -r -o %i | grep _0)");
  EXPECT_THAT(submit({"--data", "data"}).out, HasSubstr("shards 0 of 2"));
  shell("squeue -h -p closed -o %F | xargs -I ID scontrol update job=ID partition=open");
  wait_for_the_jobs();
  const std::filesystem::path out = folder_ / "results/my_study";
  EXPECT_EQ(read_csv(out / "runs.csv").size(), 8);

  write("my study.yaml", suite + "algorithms: [dijkstra, bidirectional-dijkstra]\n");
  EXPECT_THAT(submit({"--data", "data"}).out, HasSubstr("shards 0-1 of 2"));
  wait_for_the_jobs();
  EXPECT_EQ(read_csv(out / "runs.csv").size(), 16);
}

}  // namespace
}  // namespace pathlab::testing
