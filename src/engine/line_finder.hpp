#pragma once

#include <bitset>
#include <functional>
#include <unordered_map>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// Finds, in a stream of any size, the lines that hold any of some hundreds of words. It drops colour codes,
/// ends a line at a carriage return too, and keeps only a few pages of text.
class LineFinder {
 public:
  /// A regular expression would be ten times too slow, so each place is first looked up by this many bytes.
  static constexpr std::size_t shortest_word = 6;

  struct Hit {
    /// An index into the words.
    std::size_t word;
    /// Counted from 1, by line feeds.
    std::int64_t number;
    /// Cut short if it is very long.
    std::string_view line;
    /// Where the word starts in it.
    std::size_t column;
    /// Some of the text on each side of the line.
    std::string_view before;
    std::string_view after;
  };
  /// Returns whether that word is still wanted.
  using OnHit = std::function<bool(const Hit&)>;

  LineFinder(Words words, OnHit on_hit);

  void feed(std::string_view piece);
  void finish();
  void want_all_words() { std::ranges::fill(wanted_from_, 0); }

 private:
  enum class Escape { none, started, control, link };
  static constexpr unsigned filter_bits = 18;

  static std::size_t slot_of(const char* place);
  void add_without_escapes(std::string_view piece);
  void scan_to(std::size_t end);
  void examine(std::size_t place);
  void count_lines_to(std::size_t place);

  Words words_;
  OnHit on_hit_;
  std::bitset<std::size_t{1} << filter_bits> filter_;
  std::unordered_multimap<std::size_t, std::size_t> words_by_slot_;
  /// For each word, the place in the stream before which it is not wanted.
  std::vector<std::uint64_t> wanted_from_;

  std::string text_;
  Escape escape_ = Escape::none;
  std::uint64_t dropped_ = 0;
  std::size_t scanned_ = 0;
  std::size_t counted_ = 0;
  std::int64_t number_ = 1;
};

}  // namespace buildcheck
