#include <fmt/format.h>

#include <pathlab/generators/formats/csv/directions.hpp>

namespace pathlab::detail {
namespace {

bool is_edge_type(std::string_view text) {
  return is_one_of(lowered(text), {"directed", "undirected", "mutual"});
}

bool is_negative(std::string_view text) {
  const auto number = parse_decimal(text);
  return number && number->digits < 0;
}

}  // namespace

std::optional<bool> direction_in_comments(const std::filesystem::path& file) {
  std::vector<std::string_view> words;
  std::size_t titles = 0;
  for (TextFile text(file); text.next();) {
    std::string line = lowered(trimmed(text.line()));
    std::erase(line, '"');  // as a spreadsheet may have quoted it
    if (line.empty()) continue;
    const char mark = line.front();
    if (mark != '#' && mark != '%') {
      // A title may stand above the comments, but a row that starts with a number is data.
      const bool numbered = mark >= '0' && mark <= '9';
      if (numbered || ++titles > most_title_rows) break;
      continue;
    }
    // A spreadsheet may have put the words in cells.
    for (char& letter : line) {
      if (std::string_view("#%,;:.").find(letter) != std::string_view::npos) letter = ' ';
    }
    split_words(line, words);
    if (words.empty()) continue;
    if (words[0] == "matrixmarket") text.fail("this is a Matrix Market file; say 'format: mtx'");
    if (mark == '%' && words[0] == "bip") {
      text.fail(
          "the two columns of a bipartite graph number different nodes alike; give one side other "
          "names, and remove this line");
    }
    if (mark == '%' && is_one_of(words[0], {"asym", "sym"})) return words[0] == "asym";
    const bool of_graph =
        words.size() == 1 ? titles == 0 : is_one_of(words[1], {"graph", "network"});
    if (of_graph && is_one_of(words[0], {"directed", "undirected"})) return words[0] == "directed";
  }
  return std::nullopt;
}

RowDirections::RowDirections(CsvTable& table, std::optional<std::size_t> weight_column,
                             bool overruled)
    : table_(table),
      weight_(weight_column),
      overruled_(overruled),
      type_(table.spare_column("type")),
      dir_flag_(table.spare_column("dirflag")) {
  if (overruled) return;
  const auto take = [&](const std::string& key) {
    if (column_) return;
    column_ = table.spare_column(key);
    if (column_) key_ = key;
  };
  // The weight's own partner comes first, as reverse_cost_s does for cost_s.
  if (weight_ && !table.headings().empty())
    take("reverse" + heading_key(table.headings()[*weight_]));
  forward_cost_ = column_ ? std::nullopt : table.spare_column("cost");
  if (!forward_cost_) forward_cost_ = weight_;
  for (const char* key : {"reversecost", "directed", "isdirected"}) take(key);
  if (type_ && is_edge_type(table.text_in(*type_))) take("type");
  for (const char* key : {"oneway", "isoneway", "dirflag"}) take(key);
}

void RowDirections::add_row(NetworkBuilder& builder, NodeId from, NodeId to) {
  if (key_.starts_with("reverse")) return add_priced_row(builder, from, to);
  const Way way = way_of_row();
  if (way == Way::backward) std::swap(from, to);
  builder.add_link(from, to, weight_of_row(), way != Way::both);
}

RowDirections::Way RowDirections::way_of_row() const {
  const std::string_view typed = table_.text_in(*column_);
  const std::string word = lowered(typed);
  if (is_edge_type(word)) return word == "directed" ? Way::forward : Way::both;
  if (key_.ends_with("oneway")) {
    if (word.empty() || word == "alternating") return Way::both;
    if (is_one_of(word, {"-1", "-1.0", "reverse", "reversed"})) return Way::backward;
    // To R these are true and false, but in road shapefiles backward and forward.
    if (typed == "T" || typed == "F") refuse(*column_);
  }
  // GMNS gives an undirected link the dir_flag 0. The sign of the others concerns only the order of
  // their shape's points. A link without a shape has 0 too, so that settles nothing.
  if (dir_flag_ && (word.empty() || column_ == dir_flag_)) {
    if (is_one_of(table_.text_in(*dir_flag_), {"1", "-1", "1.0", "-1.0"})) return Way::forward;
    refuse(*column_);
  }
  const std::optional<bool> one_way = parse_flag(word);
  if (!one_way) refuse(*column_);
  return *one_way ? Way::forward : Way::both;
}

// A negative cost means that there is no arc that way.
void RowDirections::add_priced_row(NetworkBuilder& builder, NodeId from, NodeId to) {
  if (table_.text_in(*column_).empty()) refuse(*column_);
  const std::string back = table_.number_in(*column_);
  if (!forward_cost_ || !is_negative(table_.number_in(*forward_cost_))) {
    builder.add_link(from, to, weight_of_row(), true);
  }
  if (is_negative(back)) return;
  const Decimal back_cost = parse_weight(back, table_);
  // Under another weight than the cost, such as a length, the costs only say which arcs there are.
  const bool priced = weight_ && weight_ == forward_cost_;
  builder.add_link(to, from, priced ? back_cost : weight_of_row(), true);
}

Decimal RowDirections::weight_of_row() {
  return weight_ ? parse_weight(table_.number_in(*weight_), table_) : Decimal{1};
}

void RowDirections::check_unread_type() const {
  if (overruled_ || !type_ || !is_edge_type(table_.text_in(*type_))) return;
  table_.fail(
      fmt::format("column {} gives a direction here, but not in the first row; give one in every "
                  "row, or say 'directed: true' or 'directed: false' for all",
                  excerpt(table_.headings()[*type_])));
}

void RowDirections::refuse(std::size_t column) const {
  const std::string_view text = table_.text_in(column);
  table_.fail(fmt::format(
      "cannot tell this row's direction from {} in column {}; write {}, or say 'directed: true' or "
      "'directed: false' for all rows",
      text.empty() ? "an empty cell" : excerpt(text), excerpt(table_.headings()[column]),
      key_.starts_with("reverse") ? "a cost, or -1 for no way back"
      : key_ == "type"            ? "Directed or Undirected"
      : key_ == "dirflag"         ? "true or false in a column 'directed'"
                                  : "true or false"));
}

std::string RowDirections::note() const {
  std::string note;
  for (std::size_t column = 0; column < table_.headings().size(); ++column) {
    const std::string& heading = table_.headings()[column];
    if (column == column_) {
      note += "; directions from column " + excerpt(heading);
      if (dir_flag_ && key_.ends_with("directed")) note += ", or from dir_flag where that is empty";
    } else if (column != weight_ &&
               is_one_of(heading_key(heading), {"directed", "isdirected", "oneway", "isoneway",
                                                "direction", "reversecost"})) {
      note += fmt::format("; column {} is not read{}", excerpt(heading),
                          overruled_ ? ", as the option 'directed' holds for all rows" : "");
    }
  }
  return note;
}

}  // namespace pathlab::detail
