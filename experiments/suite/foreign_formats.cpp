#include <fmt/format.h>

#include <pathlab/experiments/suite/foreign_formats.hpp>
#include <pathlab/experiments/suite/shell_word.hpp>
#include <pathlab/generators/text/text_file.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

struct Conversion {
  std::string_view format;
  std::string_view command;  // from standard input to standard output
  std::string_view extension;
  std::string_view remark;
};

// NetworkX is no help here: it reads all sections of a file as if they were like the first. Nothing
// is printed before the end, so that a bad file leaves no part of a graph.
constexpr Conversion from_pajek{
    "Pajek",
    R"(awk 'function add(a, b, w) {out[++m] = a " " b " " t " " w} )"
    R"(function finish() {if (k ~ /matrix/ && n != v) bad = 1} {sub(/\r/, "")} /^%/ || !NF {next} )"
    R"($1 ~ /^\*/ {finish(); k = tolower($1); n = 0; if (k ~ /vertices/) v = $2; )"
    R"(t = k ~ /edges/ ? "Undirected" : "Directed"; next} )"
    R"(k ~ /list/ {for (i = 2; i <= NF; i++) add($1, $i, 1); next} )"
    R"(k ~ /matrix/ {n++; if (NF != v) bad = 1; )"
    R"(for (i = 1; i <= NF; i++) if ($i != 0) add(n, i, $i)} )"
    R"(k ~ /arcs|edges/ {add($1, $2, $3 ~ /^[-.0-9]/ ? $3 : 1)} )"
    R"(END {finish(); if (bad) {print "a matrix needs a row and a column for each vertex; )"
    R"(this one is two-mode or cut off" | "cat >&2"; exit 1} )"
    R"(print "source target type weight"; for (i = 1; i <= m; i++) print out[i]}')",
    ".txt", "nodes keep their numbers, and not their labels"};

constexpr Conversion from_gexf{
    "GEXF",
    R"(python3 -c 'import json, sys, networkx as nx; )"
    R"(json.dump(nx.node_link_data(nx.read_gexf(sys.stdin.buffer)), sys.stdout)')",
    ".json", "this needs NetworkX, and nodes keep their ids"};

// The digits of the header's third word say whether there are node sizes, node weights and edge
// weights. Each edge is listed from both ends.
constexpr Conversion from_metis{
    "METIS",
    R"(awk '{sub(/\r/, "")} /^%/ {next} )"
    R"(!n++ {w = $3 % 10; s = int($3 / 100) + (int($3 / 10) % 10 ? ($4 ? $4 : 1) : 0); )"
    R"(print $1; print $2; next} )"
    R"({for (i = s + 1; i <= NF; i += 1 + w) if (n - 1 < $i) print n - 1, $i, (w ? $(i + 1) : 1)}')",
    ".txt", "nodes count from 1"};

const Conversion* conversion_for(const std::filesystem::path& file) {
  const std::string extension = plain_extension(file);
  if (is_one_of(extension, {".net", ".paj", ".pajek"})) return &from_pajek;
  if (extension == ".gexf") return &from_gexf;
  if (is_one_of(extension, {".graph", ".metis"})) return &from_metis;
  if (!is_one_of(extension, {".txt", ".xml"})) return nullptr;
  for (TextFile text(file); text.next() && text.line_number() <= 10;) {
    const std::string line = lowered(trimmed(text.line()));
    if (line.starts_with("*vertices")) return &from_pajek;
    if (line.find("<gexf") != std::string::npos) return &from_gexf;
  }
  return nullptr;
}

}  // namespace

void refuse_foreign_format(const std::filesystem::path& file) {
  if (is_one_of(plain_extension(file), {".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp",
                                        ".heic", ".avif", ".pbm", ".svg"})) {
    throw InputError({file}, "of pictures, only PNG, PGM and PPM are read; convert it to PNG");
  }
  const Conversion* conversion = conversion_for(file);
  if (conversion == nullptr) return;
  const std::filesystem::path plain = file.parent_path() / plain_name(file);
  throw InputError(
      {file},
      fmt::format("this seems to be a {} file; if it is not, add 'format'. If it is, {}convert it "
                  "with this command ({}), and read the result:\n  {} < {} > {}",
                  conversion->format, plain_name(file) == file.filename() ? "" : "unpack it, ",
                  conversion->remark, conversion->command, shell_word(plain.string()),
                  shell_word(plain_name(file).string().append(conversion->extension))));
}

}  // namespace pathlab::detail
