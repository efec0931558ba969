#pragma once

#include "buildcheck/target/project.hpp"
#include "target/table.hpp"

namespace buildcheck {

inline CheckoutValue read_checkout_value(TableReader& row) {
  return {row.get<Words>("files"), row.get<std::optional<Pattern>>("pattern"),
          row.get<std::string>("suggests"), row.get<std::string>("prefix")};
}

}  // namespace buildcheck
