#include <algorithm>
#include <fstream>
#include <sstream>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/input_files.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t suite_byte_limit = 16 << 20;
constexpr std::size_t suite_value_limit = 2'000'000;  // aliases count each time they are used
constexpr std::size_t suite_depth_limit = 32;

// Builds Values from the parser's events, which unlike YAML::Node show duplicate keys.
class ValueBuilder final : public YAML::EventHandler {
 public:
  explicit ValueBuilder(std::string file) : file_(std::move(file)) {}

  Value take() { return std::move(root_); }
  Location locate(const YAML::Mark& mark) const {
    return {file_, static_cast<std::size_t>(mark.line + 1),
            static_cast<std::size_t>(mark.column + 1)};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) {
      throw InputError(locate(mark),
                       "the suite seems to end before this line; remove any '---' or stray "
                       "character here, and check that the first line is not indented");
    }
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({.where = locate(mark)}, anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    add(Value::of(text, locate(mark)), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError(locate(mark), "an alias cannot contain itself");
    charge(found->second, open_.size(), locate(mark));
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin({.kind = Value::list, .where = locate(mark)}, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin({.kind = Value::map, .where = locate(mark)}, anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override {
    pair_up(open_.back().first);
    end();
  }

 private:
  void charge(const Value& value, std::size_t depth, const Location& where) {
    count_ += 1 + value.text.size() / 256;
    if (count_ > suite_value_limit) {
      throw InputError(where, fmt::format("the suite holds more than {} values; put a large graph "
                                          "in a file of its own",
                                          suite_value_limit));
    }
    if (depth > suite_depth_limit) {
      throw InputError(where, fmt::format("nested more than {} deep", suite_depth_limit));
    }
    for (const Value& item : value.items) charge(item, depth + 1, where);
  }

  void begin(Value value, YAML::anchor_t anchor) {
    charge(value, open_.size(), value.where);
    open_.emplace_back(std::move(value), anchor);
  }

  void end() {
    auto [value, anchor] = std::move(open_.back());
    open_.pop_back();
    add(std::move(value), anchor);
  }

  void add(Value value, YAML::anchor_t anchor) {
    if (value.kind == Value::scalar || value.kind == Value::empty) charge(value, 0, value.where);
    if (anchor != YAML::NullAnchor) {
      charge(value, 0, value.where);
      anchors_[anchor] = value;
    }
    (open_.empty() ? root_ : open_.back().first.items.emplace_back()) = std::move(value);
  }

  // A cell [x, y] may be a key, and is then the node "x,y".
  static std::string key_text(const Value& key) {
    if (key.kind == Value::scalar) return key.text;
    if (key.kind != Value::list || key.items.size() != 2) key.fail("a key must be a plain word");
    return key_text(key.items[0]) + "," + key_text(key.items[1]);
  }

  // Turns key, value, key, value into keyed values. A map's own keys win over merged ones.
  static void pair_up(Value& map) {
    std::vector<Value> flat = std::exchange(map.items, {});
    std::vector<Value> merged;
    std::unordered_set<std::string> seen;
    for (std::size_t index = 0; index + 1 < flat.size(); index += 2) {
      Value& value = flat[index + 1];
      value.key = key_text(flat[index]);
      value.where = flat[index].where;
      if (!seen.insert(value.key).second) {
        value.fail(fmt::format("duplicate key '{}'; give it once", value.key));
      }
      if (value.key != "<<") {
        map.items.push_back(std::move(value));
      } else {
        merged = one_or_many(value);
      }
    }
    for (Value& other : merged) {
      if (other.kind != Value::map) other.fail("'<<' takes a map, or a list of maps");
      for (Value& item : other.items) {
        if (seen.insert(item.key).second) map.items.push_back(std::move(item));
      }
    }
  }

  std::string file_;
  Value root_;
  std::vector<std::pair<Value, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Value> anchors_;
  std::size_t count_ = 0;
  bool started_ = false;
};

// The parser's own message does not help with faults that cannot be seen.
std::string hidden_cause(const std::string& text) {
  if (text.find("\n\t") != std::string::npos) return "; indent with spaces, not tabs";
  if (text.find("\u00a0") != std::string::npos) {
    return "; the file holds a no-break space, which must be a plain one";
  }
  return "";
}

void emit(YAML::Emitter& out, const Value& value) {
  if (value.kind == Value::empty) out << YAML::Null;
  if (value.kind == Value::scalar) out << value.text;
  if (value.kind == Value::list) {
    out << YAML::BeginSeq;
    for (const Value& item : value.items) emit(out, item);
    out << YAML::EndSeq;
  }
  if (value.kind == Value::map) {
    out << YAML::BeginMap;
    for (const Value& item : value.items) emit(out << item.key, item);
    out << YAML::EndMap;
  }
}

}  // namespace

std::string read_suite_text(const std::filesystem::path& file) {
  std::ifstream input(file, std::ios::binary);
  if (!input || std::filesystem::is_directory(file)) {
    throw InputError({file}, "cannot read this suite; give the path of a YAML file");
  }
  protect_input(file);
  std::string text;
  for (char chunk[1 << 16]; input.read(chunk, sizeof chunk) || input.gcount() > 0;) {
    text.append(chunk, static_cast<std::size_t>(input.gcount()));
    if (text.size() > suite_byte_limit) {
      throw InputError({file}, fmt::format("a suite may be {} MiB at most; put a large graph in a "
                                           "file of its own",
                                           suite_byte_limit >> 20));
    }
  }
  return text;
}

Value parse_document(const std::string& text, const std::string& file) {
  std::string lines = text;
  // The parser knows LF and CRLF, but not CR alone.
  if (text.find('\n') == std::string::npos) std::ranges::replace(lines, '\r', '\n');
  std::istringstream input(lines);
  ValueBuilder builder(file);
  try {
    YAML::Parser parser(input);
    // Asking for a second document shows what the parser would otherwise drop in silence.
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    throw InputError(builder.locate(error.mark),
                     "not valid YAML: " + error.msg + hidden_cause(lines));
  }
  Value root = builder.take();
  if (root.where.file.empty()) root.where = {file, 1};
  return root;
}

std::string to_yaml(const Value& value) {
  YAML::Emitter out;
  emit(out, value);
  return out.c_str() + std::string("\n");
}

std::string to_json(const Value& value) {
  YAML::Emitter out;
  out.SetMapFormat(YAML::Flow);
  out.SetSeqFormat(YAML::Flow);
  out.SetStringFormat(YAML::DoubleQuoted);
  out.SetOutputCharset(YAML::EscapeAsJson);
  out.SetNullFormat(YAML::LowerNull);
  emit(out, value);
  return out.c_str();
}

}  // namespace pathlab::detail
