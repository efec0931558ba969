#pragma once

// Debian has Boost.Filesystem only for the machine that it runs on, so a cross-build takes the standard one.
#ifdef BOOST_PROCESS_USE_STD_FS
#include <filesystem>
#else
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#endif

#include <string>

namespace buildcheck {

#ifdef BOOST_PROCESS_USE_STD_FS
namespace fs = std::filesystem;
using FileError = std::error_code;
#else
namespace fs = boost::filesystem;
using FileError = boost::system::error_code;
#endif

/// From UTF-8, which on Windows is not what a narrow path means.
fs::path native_path(const std::string& text);

}  // namespace buildcheck
