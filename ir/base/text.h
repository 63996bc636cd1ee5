#pragma once

// Building the text of messages.

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fabled {

// As JavaScript prints a number: the shortest digits that read back the same.
std::string FormatNumber(double number);

// One argument of `Cat`. Debian builds Abseil with a string_view of its own, so its StrCat takes no
// std::string_view; it also prints doubles to six digits.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor): the conversions are the point.
  Piece(std::string_view text) : view_(text) {}
  Piece(const std::string& text) : view_(text) {}
  Piece(const char* text) : view_(text) {}
  Piece(char c) : owned_(1, c) {}
  Piece(double number) : owned_(FormatNumber(number)) {}
  template <std::integral Integer>
  Piece(Integer number) : owned_(std::to_string(number)) {}
  // NOLINTEND(google-explicit-constructor)

  std::string_view text() const { return owned_.empty() ? view_ : owned_; }

 private:
  std::string_view view_;
  std::string owned_;
};

void AppendPieces(std::string& out, std::initializer_list<Piece> pieces);

template <typename... Parts>
void Append(std::string& out, const Parts&... parts) {
  AppendPieces(out, {parts...});
}

template <typename... Parts>
std::string Cat(const Parts&... parts) {
  std::string out;
  AppendPieces(out, {parts...});
  return out;
}

// An author's text, safe for one line of a terminal: control and invisible characters become
// `<U+00A0>`.
std::string Visible(std::string_view text);
// `Visible`, in double quotes, and cut if it is very long. For every name in a message.
std::string Quote(std::string_view text);
// A JSON string literal, whole. For the text of fixes.
std::string JsonString(std::string_view text);

// "1 flag", "2 flags"; give `plural` where adding an s is wrong.
std::string Count(size_t count, std::string_view noun, std::string_view plural = {});
// "a, b or c", with `last` as the final joint. A long list is cut.
std::string ListOf(const std::vector<std::string>& items, std::string_view last = "and");
// `ListOf`, with each name quoted.
std::string QuotedList(std::span<const std::string_view> names, std::string_view last = "or");
// "812 B", "4.2 kB", "1.3 MB".
std::string FormatSize(size_t bytes);

std::vector<std::string_view> Split(std::string_view text, char separator);

}  // namespace fabled
