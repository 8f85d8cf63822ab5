#include <cmath>
#include <random>

#include <fmt/format.h>
#include <zlib.h>

#include <pathlab/generators/formats/moving_ai_map.hpp>
#include <pathlab/generators/maps/array_maps.hpp>
#include <pathlab/generators/maps/image_maps.hpp>
#include <pathlab/generators/maps/number_array.hpp>
#include <pathlab/generators/maps/ros_map.hpp>
#include <pathlab/generators/maps/text_grid.hpp>
#include <pathlab/tests/files.hpp>
#include <pathlab/tests/generators/sources.hpp>

namespace pathlab::detail {
namespace {

using ::testing::HasSubstr;
using testing::input_error;
using testing::Scratch;

// "1 # 0.5 / 1 1 1", with # for a wall.
std::string costs_drawn(const Source& source) {
  const auto& map = std::get<GridMap>(source.graph);
  std::string text;
  for (NodeId cell = 0; cell < map.cells.size(); ++cell) {
    if (cell > 0) text += cell % map.width == 0 ? " / " : " ";
    text += map.cells[cell] == Cell::blocked ? "#" : fmt::format("{:g}", cost_of_cell(map, cell));
  }
  return text;
}

NumberMeaning walls_are(double value) { return {.blocked = BlockedValues{{value}}}; }

std::string grid_read_from(const std::string& text, const NumberMeaning& meaning,
                           const Legend& legend = {}, std::optional<bool> header = {},
                           std::optional<bool> row_names = {}) {
  const Scratch scratch;
  try {
    return costs_drawn(read_text_grid(scratch.write("m.txt", text), {.header = header}, legend,
                                      meaning, {}, row_names));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(TextGrids, ReadAlikeHoweverTheyWereSaved) {
  for (const char* text :
       {"0100\n0001\n1100",
        "0,1,0,0\r\n0,0,0,1\r\n1,1,0,0\r\n\r\n",
        "0;1;0;0;\n0;0;0;1;\n1;1;0;0;",
        "0\t1\t0\t0\n\n0\t0\t0\t1\n1\t1\t0\t0",
        " 0  1 0 0\n 0  0 0 1\n 1  1 0 0",
        ".#..\n...#\n##..",
        "S@..\n...#\n#@.G  ",
        ". # . .\n. . . #\n# # . .",
        " #\n   #\n##",
        "My maze, 4 x 3\n\n0100\n0001\n1100",
        "# maze 7\n.#..\n...#\n##..",
        "A title,,,\n,,,\n0,1,0,0\n,,,\n0,0,0,1\n1,1,0,0\n,,,",
        ",1,,\n,,,1\n1,1,,",
        "\xEF\xBB\xBF\"0\",\"1\",0,0\n0,0,0,1\n1,1,0,0",
        "0,1,2,3\n0,1,0,0\n0,0,0,1\n1,1,0,0",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,1,0,0",
        "A,B,C,D\n0,1,0,0\n0,0,0,1\n1,1,0,0",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,0,1\n\"3\",1,1,0,0",
        "[[0, 1, 0, 0],\n [0, 0, 0, 1],\n [1, 1, 0, 0]]",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 1. 0. 0.]]",
        "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]]",
        "array([[0, 1, 0, 0],\n       [0, 0, 0, 1],\n       [1, 1, 0, 0]],\n      dtype=uint8)",
        "[[0 1\n  0 0]\n [0 0\n  0 1]\n [1 1\n  0 0]]",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 1, 0, 0]",
        "[0 1 0 0\n 0 0 0 1\n 1 1 0 0]",
        "My maze\nmaze = [\n ['.','#','.','.'],\n ['.','.','.','#'],\n ['#', '#', '.', '.'],\n]",
        "[maze seven]\n0100\n0001\n1100",
        "1,2,3,4\n0,1,0,0\n0,0,0,1\n1,1,0,0",
        "0.0e+00 1.0e+00 0 0\n0 0 0 1\n1 1 0 0",
        "False,TRUE,0,0\n0,0,0,True\n1,1,0,0"}) {
    EXPECT_EQ(grid_read_from(text, walls_are(1)), "1 # 1 1 / 1 1 1 # / # # 1 1") << text;
  }
  EXPECT_EQ(grid_read_from("01\n10", walls_are(0)), "# 1 / 1 #");
  EXPECT_EQ(grid_read_from("## #\n    \n  #\n# ##", {}), "# # 1 # / 1 1 1 1 / 1 1 # 1 / # 1 # #");
  EXPECT_EQ(grid_read_from("\u2588~|\n..|", {},
                           {{"\u2588", {Cell::blocked}}, {"~", {.cost = 2.5}}, {"|", {}}}),
            "# 2.5 1 / 1 1 1");
}

TEST(TextGrids, HoldCosts) {
  for (const char* text : {"1,0.5,0\n2.25,inf,3", "1;0,5;\n2,25;NaN;3", "1 .5 0.0\n2.25 Inf 3e0",
                           "1,\"0,5\",\n\"2,25\",,3", "x0,x1,x2\n1,0.5,#\n2.25,0,3"}) {
    EXPECT_EQ(grid_read_from(text, {.are_costs = true}), "1 0.5 # / 2.25 # 3") << text;
  }
  EXPECT_EQ(grid_read_from("1,2\n,\n3,4", {.are_costs = true}), "1 2 / # # / 3 4");
  EXPECT_EQ(grid_read_from("19\n02", {.are_costs = true}), "1 9 / # 2");
  EXPECT_EQ(grid_read_from("-1,2", {true, BlockedValues{{-1}}}), "# 2");
}

TEST(TextGrids, KeepEmptyRowsAndColumnsAtTheEdge) {
  const NumberMeaning costs{.are_costs = true};
  EXPECT_EQ(grid_read_from(",1,,\n,1,1,\n,,,", walls_are(1)), "1 # 1 1 / 1 # # 1 / 1 1 1 1");
  EXPECT_EQ(grid_read_from("\t\t\n#\t\t\n\t#\t", {}), "1 1 1 / # 1 1 / 1 # 1");
  EXPECT_EQ(grid_read_from(" # \n## ", {}), "1 # 1 / # # 1");
  EXPECT_EQ(grid_read_from(",,\n1,1,1\n9,9,9", costs), "# # # / 1 1 1 / 9 9 9");
  EXPECT_EQ(grid_read_from("1,5,\n,,", costs), "1 5 # / # # #");
  EXPECT_EQ(grid_read_from("x0,x1\n,\n1,5", costs), "# # / 1 5");
  EXPECT_EQ(grid_read_from("0,1\n,\n1,5", costs, {}, true), "# # / 1 5");
  EXPECT_EQ(grid_read_from(",0,1\n0,,\n1,5,", costs), "# # / 5 #");
  EXPECT_EQ(grid_read_from(".,#,\nFalse,#,\n,,", walls_are(1)), "1 # / 1 #");
  EXPECT_THAT(grid_read_from("2,1,\n2,1,", walls_are(1)), HasSubstr("cells or stray separators"));
  EXPECT_THAT(grid_read_from("Maze,,\n,,\n,1,\n1,,1", walls_are(1)),
              HasSubstr(":2: this empty row"));
}

TEST(TextGrids, TakeNoNumberingForCosts) {
  const NumberMeaning costs{.are_costs = true};
  for (const char* text :
       {",0,1,2\n2,9,8,9\n1,7,7,7\n0,5,5,5", "y,1,2,3\n1,9,8,9\n2,7,7,7\n3,5,5,5",
        ",,,\n,0,1,2\n0,9,8,9\n1,7,7,7\n2,5,5,5"}) {
    EXPECT_EQ(grid_read_from(text, costs), "9 8 9 / 7 7 7 / 5 5 5") << text;
  }
  for (const char* text : {"1,2,3\n9,8,9", "0.0 1.0 2.0\n9 8 9", ",10,11,12\n20,9,8,9"}) {
    EXPECT_THAT(grid_read_from(text, costs), HasSubstr("'header: true'")) << text;
    EXPECT_EQ(grid_read_from(text, costs, {}, true), "9 8 9") << text;
  }
  EXPECT_EQ(grid_read_from("1,2,3\n9,8,9", costs, {}, false), "1 2 3 / 9 8 9");
  for (const char* text : {"1,9\n2,8\n3,9", "2,9\n1,8\n0,9", "row,cost\n1,9\n2,8\n3,9"}) {
    EXPECT_THAT(grid_read_from(text, costs), HasSubstr("'row_names: true'")) << text;
    EXPECT_EQ(grid_read_from(text, costs, {}, {}, true), "9 / 8 / 9") << text;
  }
  EXPECT_EQ(grid_read_from("1,9\n2,8\n3,9", costs, {}, {}, false), "1 9 / 2 8 / 3 9");
  EXPECT_EQ(grid_read_from("0,1\n1,0\n2,0\n3,1", walls_are(1)), "# / 1 / 1 / #");
}

TEST(TextGrids, RefuseAPrintThatIsNotOneWholeMap) {
  const auto error = [](const char* text) { return grid_read_from(text, walls_are(1)); };
  EXPECT_THAT(error("[[0 1 ... 0 0]\n [0 1 ... 0 0]]"), HasSubstr(":1: NumPy left out cells"));
  EXPECT_THAT(error("[[0 1]\n ...\n [0 1]]"), HasSubstr(":2: NumPy left out cells"));
  EXPECT_THAT(error("[[[0 1]]\n [[0 1]]]"), HasSubstr("three axes"));
  EXPECT_THAT(error("[[0 1]]\n[[0 1]]"), HasSubstr(":2: this holds more than one map"));
  EXPECT_THAT(error("[[0 1]\n [0 1]"), HasSubstr("cut off"));
}

TEST(TextGrids, NameWhatIsWrongOrUnclear) {
  const NumberMeaning costs{.are_costs = true};
  EXPECT_THAT(grid_read_from("01\n00", {}), HasSubstr("say 'blocked: 1' or 'blocked: 0'"));
  EXPECT_THAT(grid_read_from("0,255\n0,0", walls_are(1)), HasSubstr("they hold 0, 255"));
  EXPECT_THAT(grid_read_from("010\n00\n000", walls_are(1)), HasSubstr(":2: this row has 2 cells"));
  EXPECT_THAT(grid_read_from("0,,1\n0,0,0", walls_are(1)), HasSubstr("cell 1,0 is empty"));
  EXPECT_THAT(grid_read_from("0,nan\n1,0", walls_are(1)), HasSubstr("cell 1,0 holds nan"));
  EXPECT_THAT(grid_read_from("XXX\n...", {}), HasSubstr(":1: unknown cell 'X'"));
  EXPECT_THAT(grid_read_from("..\n.T", {}), HasSubstr("cells: {'T': blocked}"));
  EXPECT_THAT(grid_read_from("1,2\n3,-4", costs), HasSubstr(":2: cell 1,1 costs -4"));
  EXPECT_THAT(grid_read_from("0,1,2\n1,2,3", costs), HasSubstr("'header: false'"));
  EXPECT_THAT(grid_read_from("1;1,500\n2;3", costs), HasSubstr("thousands"));
  EXPECT_THAT(grid_read_from("1,1e300\n1,1", costs), HasSubstr("could overflow"));
  EXPECT_THAT(grid_read_from("1e-300,2e-300", costs), HasSubstr("too small"));
  EXPECT_THAT(grid_read_from("\n \n", costs), HasSubstr("holds no grid"));
}

TEST(MovingAiLetters, TakeCostsFromALegend) {
  const Scratch scratch;
  const auto file = scratch.write("m.map", "height 1\nwidth 4\nmap\n.EAT");
  EXPECT_THAT(input_error([&] { read_map(file); }), HasSubstr("cells: {'E': 1}"));
  EXPECT_EQ(
      costs_drawn(read_map(file, {}, {{"E", {Cell::blocked}}, {"A", {.cost = 2.5}}, {"T", {}}})),
      "1 # 2.5 1");
  EXPECT_TRUE(
      follows_benchmark_rules(std::get<GridMap>(read_map(file, {}, {{"E", {}}, {"A", {}}}).graph)));
}

TEST(CellCosts, AreExactOrRoundedUpByLittle) {
  const auto arcs_of = [](const std::vector<double>& costs) {
    const Source source =
        finished_map({2, 1, {Cell::land, Cell::land}}, costs, {.charge = Charge::entered});
    std::string text;
    for_each_arc(source, [&](const Arc& arc) {
      text += format_cost(arc.cost, std::get<GridMap>(source.graph).unit()) + ' ';
    });
    return text;
  };
  EXPECT_EQ(arcs_of({0.1F, 12.345}), "12.345 0.1 ");
  EXPECT_EQ(arcs_of({0.03}), "0.03 0.03 ");
  EXPECT_EQ(arcs_of({1, 1e9}), "1000000000 1 ");
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    const double cost = std::exp(static_cast<double>(random() % 2000) / 100 - 10.005);
    for (const double other : {cost, cost * 1.7}) {
      const double ours = std::stod(arcs_of({other, cost}));
      ASSERT_GE(ours, cost * (1 - 1e-13));
      ASSERT_LE(ours, cost * (1 + 1e-6));
    }
  }
}

TEST(RobotRadius, BlocksJustTheCellsWhereADiscWouldOverlap) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    const int width = 1 + static_cast<int>(random() % 14);
    const int height = 1 + static_cast<int>(random() % 14);
    GridMap map = sized_map(width, height);
    for (int cell = 0; cell < width * height; ++cell)
      map.cells.push_back(random() % 25 == 0 ? Cell::blocked : Cell::land);
    const double radius = static_cast<double>(1 + random() % 24) / 4;
    const bool of_edge = round % 2 == 0;
    std::vector<Cell> expected = map.cells;
    for (int y = -1; y <= height; ++y) {
      for (int x = -1; x <= width; ++x) {
        const bool inside = x >= 0 && y >= 0 && x < width && y < height;
        if (inside ? map.cells[y * width + x] == Cell::land : !of_edge) continue;
        for (int cell = 0; cell < width * height; ++cell) {
          const int row = cell / width;
          const double across = std::max(std::abs(cell % width - x) - 0.5, 0.0);
          const double down = std::max(std::abs(row - y) - 0.5, 0.0);
          if (across * across + down * down < radius * radius) expected[cell] = Cell::blocked;
        }
      }
    }
    keep_clear(map, radius, of_edge);
    ASSERT_EQ(map.cells, expected) << round;
  }
}

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

// Eight bits of grey. Each row starts with the number of its filter.
std::string grey_png(std::uint32_t width, std::uint32_t height, const std::string& rows) {
  const auto bytes_of = [](const std::string& text) {
    return reinterpret_cast<const Bytef*>(text.data());
  };
  const auto chunk = [&](const std::string& content) {
    return big_endian(content.size() - 4) + content +
           big_endian(crc32(0, bytes_of(content), content.size()));
  };
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(rows), rows.size());
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR" + big_endian(width) + big_endian(height) + std::string("\10\0\0\0\0", 5)) +
         chunk("IDAT" + packed.substr(0, size)) + chunk("IEND");
}

TEST(Pictures, AreBlockedWhereTheyAreDark) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {grey_png(2, 2, "\0\x7f\x80\0\xff\0"s), "P5 2 2 255\n\x7f\x80\xff\0"s,
        "P5\r\n# a remark\r\n2 2\r\n255\r\n\n\xff\xff "s, "P2\n2 2 # size\n15\n7 8\n15 0\n"s,
        "P5 2 2 65535\n\x00\xff\xff\x00\xff\xff\x00\x00"s,
        "P3 2 2 9  9 0 0  0 9 0  9 9 0  0 0 9"s}) {
    EXPECT_EQ(costs_drawn(map_of_image(decode_image(bytes, "p"), 128, {})), "# 1 / 1 #") << bytes;
  }
  const Image dim = decode_image("P2 2 1 255 0 1", "p");
  EXPECT_EQ(costs_drawn(map_of_image(dim, 1, {})), "# 1");
  EXPECT_THAT(input_error([&] { map_of_image(dim, 128, {}); }), HasSubstr("from 0 to 1 of 255"));
}

TEST(Pictures, AreRefusedIfHugeOrCutOff) {
  const auto error = [](const std::string& bytes) {
    return input_error([&] { decode_image(bytes, "p"); });
  };
  EXPECT_THAT(error(grey_png(2'000'000'000, 2'000'000'000, "")), HasSubstr("the limit"));
  EXPECT_THAT(error("P5 4294967297 4294967297 255\n"), HasSubstr("the limit"));
  EXPECT_THAT(error(grey_png(14'000, 14'000, "")), HasSubstr("too short"));
  EXPECT_THAT(error("P2 14000 14000 255\n0"), HasSubstr("too short"));
  EXPECT_THAT(error("GIF89a"), HasSubstr("not a PNG"));
  for (const std::string& whole :
       {grey_png(2, 2, std::string(6, '\0')), std::string("P5 2 1 9\nab")}) {
    // The chunk that ends a PNG holds nothing.
    for (std::size_t size = 4; size + (whole[0] == 'P' ? 0 : 12) < whole.size(); ++size)
      EXPECT_THAT(error(whole.substr(0, size)), HasSubstr("cut off")) << size;
  }
}

TEST(RosMaps, FollowTheirModeAndThresholds) {
  const Scratch scratch;
  RosMap ros{.image = scratch.write("m.pgm", "P2 6 1 255  0 100 102 153 204 255"),
             .frame = {.resolution = 0.5},
             .occupied_threshold = 0.6,
             .free_threshold = 0.2};
  const auto read = [&] { return costs_drawn(read_ros_map(ros, {})); };
  EXPECT_EQ(read(), "# # # # 0.5 0.5");
  ros.unknown_is_open = true;
  EXPECT_EQ(read(), "# # # 0.5 0.5 0.5");
  ros.negate = true;
  EXPECT_EQ(read(), "0.5 0.5 0.5 # # #");
  ros.mode = RosMap::Mode::raw;
  EXPECT_EQ(read(), "0.5 # 0.5 0.5 0.5 0.5");
  ros.negate = ros.unknown_is_open = false;
  EXPECT_EQ(read(), "0.5 # # # # #");
  ros.mode = RosMap::Mode::scale;
  EXPECT_EQ(read(), "# # # 0.5 0.5 0.5");
}

TEST(Arrays, AreRefusedIfHugeOrCutOff) {
  const Scratch scratch;
  const auto error = [&](const std::string& bytes) {
    return input_error(
        [&] { read_array_map(scratch.write("a.npy", bytes), "", 0, walls_are(1), {}); });
  };
  const std::string whole = NumberArray{{2, 2}, 'u', 1, std::string(4, '\1')}.saved();
  EXPECT_EQ(error(whole), "(no error)");
  for (std::size_t size = 12; size < whole.size(); ++size)
    EXPECT_THAT(error(whole.substr(0, size)), HasSubstr("cut off")) << size;
  EXPECT_THAT(error(whole + whole), HasSubstr("more follows"));
  EXPECT_THAT(error(NumberArray{{1ULL << 32, 1ULL << 32}}.saved()), HasSubstr("the limit"));
  EXPECT_THAT(error(NumberArray{{0, 5}}.saved()), HasSubstr("shape is (0, 5)"));
  EXPECT_THAT(error(NumberArray{{1}, 'c', 8}.saved()), HasSubstr("'<c8'"));
  EXPECT_THAT(error("PK\3\4 and no more"), HasSubstr("cut off"));
}

}  // namespace
}  // namespace pathlab::detail
