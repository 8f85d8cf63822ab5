#pragma once

#include <string>
#include <string_view>

namespace pathlab::detail {

// Any text, as LaTeX that pdflatex accepts without further packages. Greek letters and common
// signs become mathematics. A letter of another script is itself in a document that can print it,
// and otherwise is transliterated or given as its code point.
std::string latex_escaped(std::string_view text);

// The LaTeX, after the definition that its escaped texts need, if they need one.
std::string with_latex_definitions(const std::string& latex);

}  // namespace pathlab::detail
