#pragma once

#include "buildcheck/value/text.hpp"

namespace buildcheck {

inline constexpr std::string_view masked_secret = "***";

/// Is it one of the usual ways to say yes or no? That much of any value may be kept.
bool is_switch_value(std::string_view value);

/// Such as DB_PWD or apiKey. A name that is not may hold a secret too.
bool is_named_like_a_secret(std::string_view name);

/// Unlike CACHE_KEY or llama_token, such a name is seldom anything else.
bool is_named_like_a_password(std::string_view name);

/// Such as --password, whose value is the next word.
bool is_a_telling_option(const std::string& word);

/// A value that is written like a path or a version is taken for one, unless its name says that it is the
/// password itself, as DB_PWD does and PASSWORD_FILE does not.
bool is_path_or_version(const std::string& name, const std::string& value);

/// A shell or a compiler takes a value apart, and quotes the piece that it stops at. These are the pieces
/// that a message would hardly hold by chance.
Words recognisable_parts(const std::string& name, const std::string& value);

/// A quick test that most texts fail, and that none with such a name does.
bool may_name_a_secret(std::string_view text);

/// Unlike "clang-17", "python3.11" or "RelWithDebInfo".
bool looks_made_up(std::string_view value);

/// Does it start as a path does? A token in base 64 may start with a slash too, and is none.
bool has_path_form(std::string_view value);

/// Is it written like a version? The digits of any other value are not to be shown as one.
bool has_version_form(std::string_view value);

/// A compile flag, with *** for the value of the macro that it defines, if it does. No check reads such a
/// value.
std::string without_macro_value(const std::string& flag);

/// The first word of a shell's step. It may be the rest of a password that has a ; or an & in it.
std::string shown_program(const std::string& word);

/// For a program of which nothing is known: only the names of its options stay.
Words with_values_masked(Words arguments);

/// For what a program printed, such as a wrapper under `set -x`. It masks the value of each NAME=value,
/// unless that only says yes or no, or is a path by both name and form.
std::string without_assigned_values(const std::string& text);

/// Masks what its very form shows to be a password or a token: in a URL, a header, or after a telling name.
std::string without_credentials(const std::string& text);

/// The value after each name like DB_PWD, however the two are joined.
Words values_of_telling_names(const std::string& text);
std::string without_values_of_telling_names(const std::string& text);

/// Those values and their pieces in the texts of settings files, also where they come from other variables.
Words secrets_in_settings(const Words& files);

/// Is it made of the words of data/known-words.txt, as "CMAKE_C_FLAGS" and "gcc-12" are?
bool is_known_word(const std::string& word);

/// After a name like DB_PWD or a masked value, only known words, paths, versions and the names of options
/// stay. That holds for the rest of the line, and for the lines that carry it on.
std::string without_unknown_words_after_secrets(const std::string& output);

/// For what a program printed, where the values that the build was given are not known.
std::string without_secrets_by_form(const std::string& output);

/// A compiler or Python shows the line of source that failed, and any text in it may be a secret. This masks
/// those texts, and keeps the code around them.
std::string without_texts_in_source_lines(const std::string& output);

/// Masks each word of 8 or more letters and digits that looks drawn by chance, as most tokens are.
std::string without_random_words(const std::string& text);

}  // namespace buildcheck
