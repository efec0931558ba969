#pragma once

#include <functional>

#include "buildcheck/value/text.hpp"

namespace buildcheck {

/// Finds, in a stream of any size, the lines that hold any of some hundreds of words. It drops colour codes,
/// ends a line at a carriage return too, and keeps only a few pages of text.
class LineFinder {
 public:
  static constexpr std::size_t shortest_word = 7;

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
  // A regular expression would be far too slow. So a few bytes are looked up in a table at every third place,
  // and each word is entered there by its first three offsets.
  static constexpr std::size_t stride = 3;
  static constexpr std::size_t key_size = shortest_word - stride + 1;
  static constexpr unsigned slot_bits = 16;
  struct Entry {
    std::size_t word;
    std::size_t offset;
  };

  static std::size_t slot_of(const char* place);
  void add_without_escapes(std::string_view piece);
  void scan_to(std::size_t end);
  void examine(std::size_t word, std::size_t place);
  void count_lines_to(std::size_t place);

  Words words_;
  OnHit on_hit_;
  /// For each slot an index into `entries_`, where 0 has none.
  std::vector<std::uint16_t> slots_ = std::vector<std::uint16_t>(std::size_t{1} << slot_bits);
  std::vector<std::vector<Entry>> entries_{1};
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
