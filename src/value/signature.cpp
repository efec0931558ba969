#include "buildcheck/value/signature.hpp"

namespace buildcheck {

std::string Signature::with(const std::string& value) const {
  return std::string(symptom).replace(symptom.find(any_text), any_text.size(), value);
}

}  // namespace buildcheck
