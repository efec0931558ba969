// No secret is kept of a command that a log repeats, however it was quoted on the way there.

#include <random>

#include "report/quote_mask.hpp"
#include "support/builder.hpp"

namespace buildcheck::testing {
namespace {

std::string as_quoted_with(const Words& environment, const std::string& message) {
  return QuoteMask(Secrets(environment, {}), {message}).message();
}
std::string as_quoted(const std::string& message) { return as_quoted_with({}, message); }

std::string in_double_quotes(const std::string& word) {
  return say("\"{}\"", Pattern(R"(["\\])").replace(word, R"(\\$&)"));
}
std::string in_single_quotes(const std::string& word) {
  return say("'{}'", replace_all(word, "'", R"('\'')"));
}
std::string as_python_quotes_for_a_shell(const std::string& word) {
  return say("'{}'", replace_all(word, "'", R"('"'"')"));
}
std::string as_python_prints(const std::string& word) {
  return say("'{}'", Pattern(R"(['\\])").replace(word, R"(\\$&)"));
}

class QuotedCommand : public ::testing::Test {
 protected:
  template <class Item>
  Item any_of(const std::vector<Item>& choices) {
    return choices[random_() % choices.size()];
  }

  Words words_with_a_secret() {
    const auto secret =
        any_of<std::string>({"madeup", "my dog madeup", "a\"b madeup", "it's madeup", "a,madeup", "a)madeup",
                             "a=madeup", "/a/madeup", "a\\madeup", "a:madeup"});
    const auto macro = any_of<std::string>({secret, in_double_quotes(secret)});
    const auto telling = any_of<std::string>({"DB_PWD", "password", "accessToken", "client-secret"});
    return any_of<Words>({{"-DSEAT=" + macro},
                          {"-D", "SEAT=" + macro},
                          {"/DSEAT=" + macro},
                          {"SEAT=" + secret},
                          {"--define=seat=" + secret},
                          {"CFLAGS=-O2 " + in_single_quotes("-DSEAT=" + macro)},
                          {"--" + lowercase(telling), secret},
                          {"-d", say("{}\"{}\": {}{}", "{", telling, in_double_quotes(secret), "}")},
                          {"-H", say("{}: {}", telling, secret)}});
  }

  std::string as_a_line(Words words) {
    using Quoting = std::string (*)(const std::string&);
    const bool is_a_list = random_() % 3 == 0;
    const auto quoted =
        is_a_list ? any_of<Quoting>({as_python_prints, in_double_quotes})
                  : any_of<Quoting>({in_single_quotes, in_double_quotes, as_python_quotes_for_a_shell});
    for (auto& word : words) {
      if (is_a_list || word.find_first_of(" \"'\\()") != std::string::npos) word = quoted(word);
    }
    return is_a_list ? say("[{}]", join(words, ", ")) : join(words);
  }

 private:
  std::mt19937 random_{12};
};

TEST_F(QuotedCommand, NoPartOfAValueIsLeft) {
  for (int round = 0; round < 2000; ++round) {
    Words words{"cc"};
    append(words, words_with_a_secret());
    words.emplace_back("a.c");
    std::string line = as_a_line(words);
    if (round % 3 == 0) line = as_a_line({"sh", "-c", line});
    ASSERT_THAT(as_quoted(say("error: can't run {}", line)), Not(HasSubstr("madeup"))) << line;
  }
}

TEST_F(QuotedCommand, WhatFollowsAValueStays) {
  const std::map<std::string, std::string> masked{
      {"['cc', '-DSEAT=a b', 'a.c']", "['cc', '-DSEAT=***', 'a.c']"},
      {"['up', '--password', 'a b', 'a.c']", "['up', '--password', '***', 'a.c']"},
      {"up --password zqa a.c", "up --password *** a.c"},
      {R"(cc -DSEAT='"a b"' "a.c")", R"(cc -DSEAT=*** "a.c")"},
      {R"(in "cc -DSEAT=a" (ROW=b), for "a.c")", R"(in "cc -DSEAT=***" (ROW=***), for "a.c")"},
      {R"({"token":"a","user":"bob"})", R"({"token":"***","user":"***"})"},
      {"‘db_pwd’ undeclared; did you mean ‘db’?", "‘db_pwd’ undeclared; did you mean ‘db’?"},
      {"no numpy==1.26 for //a:b,@c//d", "no numpy==1.26 for //a:b,@c//d"},
      {"cc -pthread -pedantic-errors: DB_PWD + 1", "cc -pthread -pedantic-errors: DB_PWD + 1"},
      {"<password>a1</password>", "<password>***</password>"},
      {"near unexpected token 'fi'", "near unexpected token 'fi'"}};
  for (const auto& [line, shown] : masked) EXPECT_EQ(as_quoted(line), shown);
}

TEST_F(QuotedCommand, AValueFollowsATellingNameInAnyLanguage) {
  for (const char* line : {"'false' '--password' 'madeup'",
                           "tool;--password;madeup",
                           "run with --password\n  madeup now",
                           R"(std::string db_pwd{"madeup"};)",
                           R"(db_pwd("madeup"))",
                           R"(strcpy(db_pwd, "madeup"))",
                           R"(db_pwd == "madeup")",
                           R"(db_pwd: str = "madeup")",
                           R"(const DB_PWD: &'static str = "madeup";)",
                           "'password' => 'madeup'",
                           "set(ENV{DB_PWD} madeup)",
                           "set(DB_PWD madeup CACHE)",
                           "ENV DB_PWD madeup",
                           "#define DB_PWD madeup",
                           "<password><![CDATA[madeup]]></password>",
                           R"(env["DB_PWD"] = b"madeup")",
                           R"(char db_pwd[32] = "a madeup";)",
                           "option ‘--seat=a madeup’ is unknown",
                           "option `--seat=a madeup' is unknown",
                           "SEAT=“a madeup”",
                           "/etc/a.conf:seat=madeup",
                           "[ERROR]SEAT=madeup",
                           "/password:madeup",
                           "SEAT='a\nb\nmadeup'",
                           "run \"SEAT=a\n  madeup\"",
                           "-----BEGIN RSA PRIVATE KEY-----\na/madeup\n-----END",
                           R"({"name": "DB_PWD", "value": "madeup"})",
                           R"({"password": {"value": "madeup"}})",
                           R"("passwords": ["a", "madeup"])",
                           "<key>password</key><string>madeup</string>",
                           "- name: DB_PWD\n  value: madeup",
                           R"(password = /* a */ get("b") or "madeup")",
                           "['curl', '-u', 'bob:madeup']",
                           "with url: /madeup6gH9jK2mN5/a.whl",
                           "with url: /a.whl?madeup",
                           "{&quot;password&quot;:&quot;a madeup&quot;}",
                           "password: correct horse madeup",
                           R"(char db_pwd[MOST + 1] = "madeup")",
                           "-passin pass:madeup",
                           "bob:madeup@tcp(db:3306)/a",
                           "'password = madeup'",
                           "env['DB_PWD'] = 'madeup'",
                           "jdbc:oracle:thin:bob/madeup@db:1521/a",
                           "the password is madeup2",
                           "[--password, madeup2]",
                           "<password> madeup2 </password>",
                           R"(var apiKey string = "madeup")",
                           R"(DB_PWD.equals("madeup"))",
                           "apiKey: 'a madeup'",
                           "DB_PWD\t=\tmadeup",
                           "up --password \\\n    madeup",
                           "<password>\n  madeup\n</password>",
                           "--password -madeup2",
                           "-DSEAT==madeup",
                           "SEAT?=madeup",
                           "Пароль=madeup",
                           "SEAT=`a madeup`",
                           "//bob:madeup@example.org/a",
                           "[up, --password, madeup]",
                           "Authorization: Own a, madeup",
                           "password: |\n  madeup",
                           "DB_PWD =\n  madeup",
                           "DB_PWD\n  = madeup",
                           "DB_PWD=\n  madeup",
                           "key: -----BEGIN PRIVATE KEY-----\na/madeup\n-----END",
                           "nonnumeric port: 'madeup@example.org'",
                           "Mk7Gh/madeupAg3AmB9GByqGs4M9AgEc+qG5M",
                           "the password for bob is /madeupK7/bPx+EX",
                           "https://bob:a madeup@example.org/a",
                           "Instead found unterminated\n  string with text \"madeup)\n\n  \".",
                           "db_password:\n      madeup",
                           "['mysql', '-pmadeup7']",
                           "token_ghp_madeup0123456789abcdef",
                           R"({"key": "madeup"})",
                           R"("passwords": ["madeup"])"}) {
    for (const std::string start : {"", "error: bad line: ", "can't read 'a': "})
      EXPECT_THAT(as_quoted(start + line), Not(HasSubstr("madeup"))) << start << line;
  }
}

TEST_F(QuotedCommand, AKnownPasswordIsMaskedBehindAnOptionsLetter) {
  EXPECT_EQ(as_quoted_with({"DB_PWD=made"}, "homemade mysql -pmade"), "homemade mysql -p***");
  EXPECT_EQ(as_quoted_with({"DB_PWD=madeup2"}, "no libmadeup2.so"), "no lib***.so");
}

TEST_F(QuotedCommand, AKnownPasswordIsMaskedHoweverAProgramSpellsIt) {
  const std::map<std::string, Words> spellings{
      {R"(made\up')", {R"(made\\up\')"}},
      {"made@up!", {"made%40up%21", "made&#64;up!"}},
      {"made%40up", {"made@up"}},
      {"madeöup", {R"(made\xc3\xb6up)", R"(made\u00f6up)"}},
      {"horse made up", {"horse\n  made up"}},
      {"tuna;madeup", {"tunamadeup", "TUNAMADEUP", "amadeup", "dHVuYTttYWRldXAhIQ=="}},
      {"/madeup", {"/madeup", "madeup"}},
      {"1.22.333", {"1.22.333"}},
      {"madeup-blue", {"madeup"}},
      {"Madeup;made2up", {"Madeup", "made2up"}}};
  for (const auto& [value, forms] : spellings) {
    for (const auto& form : forms)
      EXPECT_THAT(as_quoted_with({"DB_PWD=" + value}, say("no {} here", form)),
                  ::testing::StartsWith("no ***"))
          << form;
  }
}

TEST_F(QuotedCommand, AValueInsideAnyVariableIsMaskedWhereAToolRepeatsIt) {
  const std::string line = "error: 'Madeup123' undeclared with x86-64-v3";
  for (const char* variable :
       {"CFLAGS=-march=x86-64-v3 -DSEAT=Madeup123", "CMAKE_ARGS=-DSEAT='\"Madeup123\"'",
        "MAKEFLAGS=CFLAGS=-DSEAT=Madeup123", "OWN=--seat Madeup123 -v", "OWN=-DDB_PWD=Madeup123-b"}) {
    EXPECT_EQ(as_quoted_with({variable}, line), "error: '***' undeclared with x86-64-v3") << variable;
  }
}

TEST(SourceLines, LoseTheirTextsAndKeepTheirCode) {
  const std::map<std::string, std::string> masked{
      {"a.c:2: error: no 'f'\n    2 | f(\"made up\", 'a');\n      | ^",
       "a.c:2: error: no 'f'\n    2 | f(\"***\", 'a');\n      | ^"},
      {"a.c:2: error: no 'f'\nf(\"madeup\");\n^~", "a.c:2: error: no 'f'\nf(\"***\");\n^~"},
      {"  File \"a.py\", line 2, in f\n    g(b'madeup')\nKeyError: 'row'",
       "  File \"a.py\", line 2, in f\n    g(b'***')\nKeyError: 'row'"},
      {"error\n    2 | madeup\" x;", "error\n    2 | ***"},
      {"error\n    1 | #include \"quill.h\"", "error\n    1 | #include \"quill.h\""}};
  for (const auto& [output, shown] : masked) EXPECT_EQ(as_quoted(output), shown);
}

TEST_F(QuotedCommand, NoUnknownWordIsShownAfterATellingNameWhateverStandsBetween) {
  const Words between{" ",    "  ", ":", "=", ",",  ";", "(", ")",     "[",    "]",    "{",
                      "}",    "<",  ">", "'", "\"", "`", "|", "\\\n ", "\n  ", " is ", " for the user ",
                      " -> ", "‘",  "’", "\t"};
  for (int round = 0; round < 2000; ++round) {
    auto line = any_of<std::string>({"DB_PWD", "--password", "apiKey", "Authorization", "token"});
    for (int count = 0; count <= round % 5; ++count) line += any_of(between);
    line += any_of<std::string>({"madeup", "Madeup-24", "made4up", "build_madeup", "mySecretMadeup"});
    ASSERT_THAT(lowercase(as_quoted("error: refused " + line)), Not(HasSubstr("made"))) << line;
  }
}

TEST_F(QuotedCommand, AnErrorNearASignOfASecretCanStillBeRead) {
  for (const char* message :
       {"a.cc:3:5: error: ‘llama_token’ has no member named ‘quill’\n    3 | token.quill = 1;",
        "DB_PWD is not set, so CMake could not download /srv/quill/a.tar.gz with gcc-12 (exit code 22)",
        "Command 'login --password ***' returned non-zero exit status 1.",
        "http://localhost:8080 is down, so write to help@example.org",
        "no /opt/OpenBLAS/lib/CMakeFiles/ARM64", "error: 'GITHUB_TOKEN is not set'",
        "auth_token.c:1:10: fatal error: quill.h: No such file or directory",
        "no git+https://example.org:8443/a/quill.git@v1", "cannot open /etc/secrets.d/quill",
        "make: *** No rule to make target 'quill'",
        "  nvcc -DHAVE_KEY=1 -c a.cu\n  nvcc fatal   : Unknown option 'quill'",
        "  cc -DSEAT=*** -c a.c\n  cannot open quill"})
    EXPECT_EQ(as_quoted(message), message);
}

TEST(QuotedMessage, HidesItsWordsInWhatIsSaidOfIt) {
  const QuoteMask mask(Secrets({}, {}), {"sh: the password of the user is Madeup: not found"});
  EXPECT_EQ(mask.text("The program madeup is missing"), "The program *** is missing");
  const Fix fix = mask.fix({"Install libmadeup", {ManualStep{{"apt-get", "install", "libmadeup"}}}});
  EXPECT_EQ(fix.summary, "Install lib…");
  EXPECT_THAT(fix.edits, IsEmpty());
  EXPECT_EQ(mask.fix({"Give -DSEAT=86"}).summary, "Give -DSEAT=86");
}

TEST_F(QuotedCommand, TheWorkingFolderIsNoPassword) {
  const std::string message = "error: no /MyFiles2/quill and no quill";
  EXPECT_EQ(as_quoted_with({"PWD=/MyFiles2/quill", "SSH_KEY=/__w/quill"}, message), message);
}

TEST_F(QuotedCommand, EachLineOfAPasswordIsMaskedThoughItsEndIsEscaped) {
  EXPECT_THAT(as_quoted_with({"DB_PWD=first line\nmadeup"}, R"(ValueError: 'first line\nmadeup')"),
              Not(HasSubstr("madeup")));
  const std::string message = "Could NOT find PostgreSQL";
  EXPECT_EQ(as_quoted_with({"DB_PASSWORD=postgres"}, message), message);
}

TEST_F(QuotedCommand, AnErrorInTheValueOfAMacroDoesNotShowIt) {
  EXPECT_EQ(as_quoted("<command-line>: error: ‘madeup’ undeclared here (not in a function)"),
            "<command-line>: error: ‘***’ undeclared here (not in a function)");
  const std::string message = "<command-line>: fatal error: quill.h: No such file or directory";
  EXPECT_EQ(as_quoted_with({"PASSWORD_FILE=/quill"}, message), message);
}

}  // namespace
}  // namespace buildcheck::testing
