// Reads Lua by recursive descent, after the grammar in section 9 of its manual.
#include <algorithm>
#include <charconv>
#include <map>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "language/read/syntax.hpp"
#include "language/read/tokens.hpp"
#include "language/tree.hpp"

namespace lastmove::language {
namespace {

constexpr int unary_precedence = 11;

// 0 if it is no sign between operands.
int precedence_of(std::string_view sign) {
  if (sign == "..") return 8;
  if (sign == "/") return 10;
  if (sign == "^") return unary_precedence + 1;
  const auto known = std::ranges::find(operators(), sign, &Operator::sign);
  return known == operators().end() ? 0 : known->precedence;
}

template <class... Parts>
std::vector<Syntax> in_order(Parts... parts) {
  std::vector<Syntax> all;
  (all.push_back(std::move(parts)), ...);
  return all;
}

class Parser {
 public:
  explicit Parser(Chunk& chunk) : chunk_(chunk), tokens_(tokens_of(chunk.code)) {
    const char* counted = chunk.code.data();
    for (std::size_t line = 1; const std::string_view token : tokens_) {
      line += static_cast<std::size_t>(std::count(counted, token.data(), '\n'));
      lines_.push_back(line);
      counted = token.data();
    }
  }

  Syntax whole() {
    chunk_.functions.push_back({0, true, {}});
    Syntax body = block();
    require(at_ == tokens_.size());
    return {Form::function, chunk_.code, 1, in_order(Syntax{Form::list, {}, 1}, std::move(body))};
  }

 private:
  // While it lives, the parser is one level deeper, and the locals that it meets are in reach.
  class Level {
   public:
    explicit Level(Parser& parser) : parser_(parser) { parser.descend(); }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() {
      parser_.depth_ = depth_;
      parser_.locals_.resize(locals_);
    }

   private:
    Parser& parser_;
    int depth_ = parser_.depth_;
    std::size_t locals_ = parser_.locals_.size();
  };

  void descend() {
    constexpr int framing = 3;  // the levels of `return (...)` round an expression
    if (++depth_ > limits::formula_nesting + framing) throw BadInput(nested_too_deeply(), line());
  }

  std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : std::string_view();
  }
  std::size_t line() const { return lines_.empty() ? 1 : lines_[std::min(at_, lines_.size() - 1)]; }
  bool accept(std::string_view token) { return peek() == token && ++at_ > 0; }
  void expect(std::string_view token) { require(accept(token)); }
  void require(bool holds) const {
    if (!holds) throw BadInput(msg("a syntax error near '{}'", peek()), line());
  }

  // Of the tokens from `start` on that have been read.
  Syntax made(Form form, std::size_t start, std::vector<Syntax> parts = {}) const {
    if (start == at_) return {form, {}, line(), std::move(parts)};
    return {
        form, {tokens_[start].begin(), tokens_[at_ - 1].end()}, lines_[start], std::move(parts)};
  }

  Syntax one_token(Form form) {
    ++at_;
    return made(form, at_ - 1);
  }

  Syntax one_word(Form form) {
    require(is_name(peek()));
    return one_token(form);
  }

  void declare(Syntax& name) {
    name.id = chunk_.names.size();
    chunk_.names.push_back({std::string(name.text), false, function_});
    locals_.push_back(name.id);
  }

  Syntax name_in_reach() {
    const std::size_t start = at_;
    Syntax name = one_word(Form::name);
    const auto local = std::find_if(locals_.rbegin(), locals_.rend(), [&](std::size_t id) {
      return chunk_.names[id].text == name.text;
    });
    if (local != locals_.rend()) {
      name.id = *local;
      return name;
    }
    std::string text(name.text);
    if (is_among(text, {"math", "table", "string"}) && accept(".")) {
      (text += '.') += one_word(Form::string).text;
      name = made(Form::name, start);
    }
    const auto [global, is_new] = globals_.emplace(text, chunk_.names.size());
    if (is_new) chunk_.names.push_back({text, true, 0});
    name.id = global->second;
    return name;
  }

  // Expressions.

  Syntax expression(int least_precedence = 1) {
    const Level level(*this);
    const std::size_t start = at_;
    Syntax left = is_among(peek(), {"not", "-", "~", "#"}) ? unary() : operand();
    for (int own = precedence_of(peek()); own >= least_precedence; own = precedence_of(peek())) {
      std::vector<Syntax> operands = in_order(std::move(left));
      while (precedence_of(peek()) == own) {
        const std::string_view sign = tokens_[at_++];
        operands.push_back(expression(sign == "^" ? own : own + 1));
        operands.back().sign = sign;
      }
      left = made(Form::chain, start, std::move(operands));
    }
    return left;
  }

  Syntax unary() {
    const std::size_t start = at_++;
    Syntax whole = made(Form::unary, start, in_order(expression(unary_precedence)));
    whole.word = tokens_[start];
    return whole;
  }

  Syntax operand() {
    const std::string_view token = peek();
    if (token == "{") return table();
    if (accept("function")) return function(at_ - 1);
    if (token == "nil") return one_token(Form::nil);
    if (is_among(token, {"true", "false"})) return one_token(Form::truth);
    if (token == "...") return one_token(Form::dots);
    if (is_numeral(token)) return one_token(Form::number);
    if (is_string(token)) return one_token(Form::string);
    return suffixed();
  }

  Syntax suffixed() {
    const std::size_t start = at_;
    Syntax whole = accept("(") ? bracket(start) : name_in_reach();
    for (const int outer = depth_;; descend()) {
      if (accept(".")) {
        whole = field(start, std::move(whole));
      } else if (accept("[")) {
        Syntax key = expression();
        expect("]");
        whole = made(Form::index, start, in_order(std::move(whole), std::move(key)));
      } else if (accept(":")) {
        const std::string_view method = one_word(Form::string).text;
        whole = call(Form::method, start, std::move(whole));
        whole.word = method;
      } else if (is_among(peek(), {"(", "{"}) || is_string(peek())) {
        whole = call(Form::call, start, std::move(whole));
      } else {
        depth_ = outer;
        return whole;
      }
    }
  }

  Syntax bracket(std::size_t start) {
    Syntax inner = expression();
    expect(")");
    return made(Form::bracket, start, in_order(std::move(inner)));
  }

  Syntax field(std::size_t start, Syntax table) {
    Syntax key = one_word(Form::string);
    return made(Form::index, start, in_order(std::move(table), std::move(key)));
  }

  Syntax call(Form form, std::size_t start, Syntax called) {
    std::vector<Syntax> parts = in_order(std::move(called));
    if (accept("(")) {
      if (peek() != ")") std::ranges::move(expressions().parts, std::back_inserter(parts));
      expect(")");
    } else {
      require(peek() == "{" || is_string(peek()));
      parts.push_back(operand());
    }
    return made(form, start, std::move(parts));
  }

  Syntax expressions() {
    const std::size_t start = at_;
    std::vector<Syntax> values = in_order(expression());
    while (accept(",")) values.push_back(expression());
    return made(Form::list, start, std::move(values));
  }

  Syntax table() {
    const std::size_t start = at_++;
    std::vector<Syntax> fields;
    while (!accept("}")) {
      fields.push_back(peek() == "[" || (is_name(peek()) && peek(1) == "=") ? keyed()
                                                                            : expression());
      require(accept(",") || accept(";") || peek() == "}");
    }
    return made(Form::table, start, std::move(fields));
  }

  Syntax keyed() {
    const std::size_t start = at_;
    const bool is_computed = accept("[");
    Syntax key = is_computed ? expression() : one_word(Form::string);
    if (is_computed) expect("]");
    expect("=");
    Syntax value = expression();
    return made(Form::keyed, start, in_order(std::move(key), std::move(value)));
  }

  Syntax function(std::size_t keyword, bool has_self = false) {
    const Level level(*this);
    const std::size_t outer = std::exchange(function_, chunk_.functions.size());
    chunk_.functions.push_back({outer, false, tokens_[keyword]});
    Syntax parameters = made(Form::list, at_);
    if (has_self) declare(parameters.parts.emplace_back(Syntax{Form::name, "self", line()}));
    for (expect("("); !accept(")"); require(accept(",") || peek() == ")")) {
      if (accept("...")) {
        chunk_.functions[function_].takes_more = true;
      } else {
        declare(parameters.parts.emplace_back(one_word(Form::name)));
      }
    }
    Syntax body = block_to_end();
    Syntax whole = made(Form::function, keyword, in_order(std::move(parameters), std::move(body)));
    whole.id = std::exchange(function_, outer);
    return whole;
  }

  // Statements.

  Syntax statements() {
    const std::size_t start = at_;
    std::vector<Syntax> all;
    while (!is_among(peek(), {"", "end", "else", "elseif", "until"})) {
      if (!accept(";")) all.push_back(statement());
    }
    return made(Form::block, start, std::move(all));
  }

  Syntax block() {
    const Level level(*this);
    return statements();
  }

  Syntax block_to_end() {
    Syntax body = block();
    expect("end");
    return body;
  }

  Syntax statement() {
    const std::size_t start = at_;
    if (accept("do")) return block_to_end();
    if (accept("break")) return made(Form::leave, start);
    if (accept("goto")) return naming_a_label(Form::jump, start);
    if (accept("::")) return naming_a_label(Form::label, start);
    if (accept("function")) return function_statement(start);
    Form form = Form::assign;
    std::vector<Syntax> parts;
    if (accept("if")) {
      form = Form::branch;
      parts = branches();
    } else if (accept("while")) {
      form = Form::while_loop;
      parts.push_back(expression());
      expect("do");
      parts.push_back(block_to_end());
    } else if (accept("repeat")) {
      const Level level(*this);  // the condition sees the body's locals
      form = Form::repeat_loop;
      parts.push_back(statements());
      expect("until");
      parts.push_back(expression());
    } else if (accept("for")) {
      form = peek(1) == "=" ? Form::count_loop : Form::each_loop;
      parts = for_parts(form);
    } else if (accept("local")) {
      form = Form::local;
      parts = accept("function") ? local_function() : local_parts();
    } else if (accept("return")) {
      form = Form::result;
      if (!is_among(peek(), {"", "end", "else", "elseif", "until", ";"}))
        parts = expressions().parts;
    } else {
      Syntax first = suffixed();
      if (first.form == Form::call || first.form == Form::method) return first;
      parts = assignment_parts(start, std::move(first));
    }
    return made(form, start, std::move(parts));
  }

  Syntax naming_a_label(Form form, std::size_t start) {
    const std::string_view label = one_word(Form::string).text;
    if (form == Form::label) expect("::");
    Syntax whole = made(form, start);
    whole.word = label;
    return whole;
  }

  std::vector<Syntax> branches() {
    std::vector<Syntax> parts;
    do {
      parts.push_back(expression());
      expect("then");
      parts.push_back(block());
    } while (accept("elseif"));
    if (accept("else")) parts.push_back(block());
    expect("end");
    return parts;
  }

  Syntax new_names() {
    const std::size_t start = at_;
    std::vector<Syntax> names;
    do {
      names.push_back(one_word(Form::name));
      if (!accept("<")) continue;
      const bool is_const = one_word(Form::string).text == "const";
      const char* const end = peek().data() + 1;
      // `<const>=` has the token `>=`.
      peek() == ">=" ? tokens_[at_].remove_prefix(1) : expect(">");
      if (is_const)
        chunk_.const_marks.emplace_back(names.back().text.data() + names.back().text.size(), end);
    } while (accept(","));
    return made(Form::list, start, std::move(names));
  }

  std::vector<Syntax> for_parts(Form form) {
    const Level level(*this);
    Syntax names = new_names();
    expect(form == Form::count_loop ? "=" : "in");
    Syntax values = expressions();
    require(form == Form::each_loop || values.parts.size() == 2 || values.parts.size() == 3);
    for (Syntax& name : names.parts) declare(name);
    expect("do");
    Syntax body = block_to_end();
    return in_order(std::move(form == Form::count_loop ? names.parts[0] : names), std::move(values),
                    std::move(body));
  }

  std::vector<Syntax> local_parts() {
    Syntax names = new_names();
    Syntax values = accept("=") ? expressions() : made(Form::list, at_);
    for (Syntax& name : names.parts) declare(name);
    return in_order(std::move(names), std::move(values));
  }

  std::vector<Syntax> local_function() {
    const std::size_t keyword = at_ - 1;
    Syntax names = new_names();
    declare(names.parts[0]);
    Syntax value = function(keyword);
    return in_order(std::move(names), made(Form::list, keyword, in_order(std::move(value))));
  }

  Syntax function_statement(std::size_t keyword) {
    const Level level(*this);
    Syntax target = name_in_reach();
    bool has_self = false;
    for (; !has_self && (accept(".") || (has_self = accept(":"))); descend())
      target = field(keyword + 1, std::move(target));
    Syntax targets = made(Form::list, keyword + 1, in_order(std::move(target)));
    note_assignments(targets);
    Syntax value = function(keyword, has_self);
    return made(
        Form::assign, keyword,
        in_order(std::move(targets), made(Form::list, keyword, in_order(std::move(value)))));
  }

  std::vector<Syntax> assignment_parts(std::size_t start, Syntax first) {
    std::vector<Syntax> each = in_order(std::move(first));
    while (accept(",")) each.push_back(suffixed());
    Syntax targets = made(Form::list, start, std::move(each));
    note_assignments(targets);
    expect("=");
    return in_order(std::move(targets), expressions());
  }

  void note_assignments(const Syntax& targets) {
    for (const Syntax& target : targets.parts) {
      require(target.form == Form::name || target.form == Form::index);
      if (target.form == Form::name) chunk_.names[target.id].assigners.push_back(function_);
    }
  }

  Chunk& chunk_;
  std::vector<std::string_view> tokens_;
  std::vector<std::size_t> lines_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::size_t function_ = 0;
  std::vector<std::size_t> locals_;
  std::map<std::string, std::size_t> globals_;
};

}  // namespace

void Syntax::each(FunctionRef<void(const Syntax&)> visit) const {
  visit(*this);
  for (const Syntax& part : parts) part.each(visit);
}

// A hexadecimal numeral is a word, so 0xFFFFFFFFFFFFFFFF is -1.
std::optional<std::int64_t> Syntax::integer() const {
  if (form != Form::number) return std::nullopt;
  const bool is_hexadecimal = text.size() > 1 && (text[1] | 32) == 'x';
  const char* const end = text.data() + text.size();
  std::uint64_t bits = 0;
  const auto read =
      std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, bits, is_hexadecimal ? 16 : 10);
  if (read.ec != std::errc{} || read.ptr != end || (!is_hexadecimal && bits > INT64_MAX))
    return std::nullopt;
  return static_cast<std::int64_t>(bits);
}

// Only now does each piece of syntax have its address.
Chunk::Chunk(std::string text) : code(std::move(text)), root(Parser(*this).whole()) {
  std::vector<bool> starts_as_nil(names.size());
  root.each([&](const Syntax& syntax) {
    if (syntax.form == Form::function) functions[syntax.id].syntax = &syntax;
    if (syntax.form != Form::local && syntax.form != Form::assign) return;
    const std::vector<Syntax>& values = syntax.parts[1].parts;
    for (std::size_t i = 0; const Syntax& target : syntax.parts[0].parts) {
      const Syntax* value = i++ < values.size() ? &values[i - 1] : nullptr;
      if (target.form != Form::name) continue;
      Name& name = names[target.id];
      const bool is_first =
          syntax.form == Form::local || name.is_global || starts_as_nil[target.id];
      if (is_first && name.assigners.size() == (syntax.form == Form::local ? 0 : 1))
        name.definition = value;
      if (syntax.form == Form::local) starts_as_nil[target.id] = values.empty();
    }
  });
}

}  // namespace lastmove::language
