#include "engine/line_finder.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

namespace buildcheck {
namespace {

/// How much is kept on each side of a word.
constexpr std::size_t margin = 4096;

bool ends_a_line(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

LineFinder::LineFinder(Words words, OnHit on_hit)
    : words_(std::move(words)), on_hit_(std::move(on_hit)), wanted_from_(words_.size()) {
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (words_[index].size() < shortest_word)
      throw std::invalid_argument(say("'{}' is too short to look for", words_[index]));
    const std::string padded = words_[index] + std::string(sizeof(std::uint64_t), ' ');
    for (std::size_t offset = 0; offset < stride; ++offset) {
      std::uint16_t& slot = slots_[slot_of(&padded[offset])];
      if (slot == 0) {
        slot = static_cast<std::uint16_t>(entries_.size());
        entries_.emplace_back();
      }
      entries_[slot].push_back({index, offset});
    }
  }
}

/// Reads eight bytes, and uses the first `key_size`.
std::size_t LineFinder::slot_of(const char* place) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, place, sizeof bytes);
  constexpr unsigned unused_bits = 8 * (sizeof bytes - key_size);
  bytes = std::endian::native == std::endian::little ? bytes << unused_bits : bytes >> unused_bits;
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  return bytes * golden_ratio >> (64 - slot_bits);
}

void LineFinder::feed(std::string_view piece) {
  add_without_escapes(piece);
  if (text_.size() < scanned_ + 4 * margin) return;
  scan_to(text_.size() - margin);

  const std::size_t done = scanned_ - margin;
  count_lines_to(done);
  text_.erase(0, done);
  dropped_ += done;
  scanned_ -= done;
  counted_ -= done;
}

void LineFinder::finish() {
  const std::size_t end = text_.size();
  text_.append(sizeof(std::uint64_t), '\n');
  scan_to(end);
}

void LineFinder::add_without_escapes(std::string_view piece) {
  constexpr char escape = '\x1b';
  while (!piece.empty()) {
    if (escape_ == Escape::none) {
      const std::size_t plain = std::min(piece.find(escape), piece.size());
      text_ += piece.substr(0, plain);
      piece.remove_prefix(plain);
      if (piece.empty()) return;
    }
    const char letter = piece.front();
    piece.remove_prefix(1);
    if (letter == escape) {
      escape_ = Escape::started;
    } else if (ends_a_line(letter)) {
      // A code that was cut short must not swallow the rest of the log.
      text_ += letter;
      escape_ = Escape::none;
    } else if (escape_ == Escape::started && (letter == '[' || letter == '(' || letter == ']')) {
      escape_ = letter == ']' ? Escape::link : Escape::control;
    } else if (escape_ == Escape::started || (escape_ == Escape::link ? letter == '\a' : letter >= '@')) {
      escape_ = Escape::none;
    }
  }
}

void LineFinder::scan_to(std::size_t end) {
  const char* const text = text_.data();
  const std::uint16_t* const slots = slots_.data();
  std::size_t place = scanned_;
  for (; place < end; place += stride) {
    const std::uint16_t slot = slots[slot_of(text + place)];
    if (slot == 0) continue;
    for (const auto& [word, offset] : entries_[slot]) {
      if (offset <= place) examine(word, place - offset);
    }
  }
  scanned_ = place;
}

void LineFinder::examine(std::size_t word, std::size_t place) {
  const std::string_view text = text_;
  if (dropped_ + place < wanted_from_[word] || !text.substr(place).starts_with(words_[word])) return;

  const std::size_t earliest = place - std::min(place, margin);
  const std::size_t latest = std::min(text.size(), place + margin);
  std::size_t start = place;
  std::size_t end = place;
  while (start > earliest && !ends_a_line(text[start - 1])) --start;
  while (end < latest && !ends_a_line(text[end])) ++end;
  count_lines_to(place);
  const Hit hit{word,
                number_,
                text.substr(start, end - start),
                place - start,
                text.substr(earliest, start - earliest),
                text.substr(end, latest - end)};
  wanted_from_[word] = on_hit_(hit) ? dropped_ + end : UINT64_MAX;
}

void LineFinder::count_lines_to(std::size_t place) {
  const std::string_view text = std::string_view(text_).substr(0, place);
  for (auto feed = text.find('\n', counted_); feed != std::string_view::npos;
       feed = text.find('\n', feed + 1))
    ++number_;
  counted_ = std::max(counted_, place);
}

}  // namespace buildcheck
