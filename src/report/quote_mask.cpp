#include "report/quote_mask.hpp"

namespace buildcheck {
namespace {

std::string as_one_short_line(const std::string& message) {
  constexpr std::size_t longest = 1500;
  const std::string line = join(split(message));
  return line.size() > longest ? line.substr(0, std::min(line.rfind(' ', longest), longest)) : line;
}

}  // namespace

QuoteMask::QuoteMask(Secrets secrets, const LogQuote& quote)
    : secrets_(std::move(secrets)), all_words_(lowercase(quote.message)) {
  for (const auto& value : quote.secrets) secrets_.hide(value);
  shown_ = without_unknown_words_after_secrets(secrets_.foreign_text(quote.message));
  shown_words_ = lowercase(shown_);
}

std::string QuoteMask::without_words_that_the_message_hides(const std::string& text) const {
  static const Pattern word("(?:lib)?\\K[A-Za-z0-9]{2,}");
  return word.replace_each(secrets_.without_hidden_values(text), [&](const std::string& found) {
    const std::string small = lowercase(found);
    const bool is_hidden = contains(all_words_, small) && !contains(shown_words_, small);
    return is_hidden && !is_known_word(found) ? std::string(masked_secret) : found;
  });
}

std::string QuoteMask::text(const std::string& text) const {
  return without_words_that_the_message_hides(
      without_unknown_words_after_secrets(secrets_.foreign_text(text)));
}

Fix QuoteMask::fix(Fix fix) const {
  const auto masked = [&](const std::string& text) {
    return without_words_that_the_message_hides(without_credentials(text));
  };
  const auto holds_a_secret = [&](const Edit& edit) {
    const auto* step = std::get_if<ManualStep>(&edit);
    return step != nullptr && masked(join(step->words)) != join(step->words);
  };
  const std::string summary = masked(fix.summary);
  if (summary != fix.summary || std::ranges::any_of(fix.edits, holds_a_secret)) fix.edits.clear();
  fix.summary = replace_all(summary, masked_secret, "…");
  return fix;
}

Finding without_secrets_of_its_log(Finding finding, const Build& build) {
  if (!finding.quote) return finding;
  Secrets secrets(build);
  secrets.hide_values_in(settings_of_build(build));
  const QuoteMask mask(secrets, *finding.quote);
  finding.quote.reset();
  for (std::string* text : {&finding.summary, &finding.brief, &finding.symptom})
    *text = as_one_short_line(mask.text(*text));
  for (auto& item : finding.evidence) item.words = as_one_short_line(mask.text(item.words));
  for (auto& fix : finding.fixes) fix = mask.fix(fix);
  return finding;
}

}  // namespace buildcheck
