// Forms as text, in the notation of docs/misere.md. A form shares its parts, and written as a tree
// it could be exponentially longer. So a long part that is used more than once gets a name.
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engines/misere/forms.hpp"

namespace lastmove::misere {
namespace {

using Form = Forms::Form;

// How many of the form's positions have each as an option.
std::map<Form, int> uses_within(Form whole, const Forms& forms) {
  std::map<Form, int> uses{{whole, 1}};
  // Downwards: an option has a lower number, so it is added before the loop gets to it.
  for (auto part = uses.end(); part != uses.begin();) {
    for (const Form option : forms.options((--part)->first)) ++uses[option];
  }
  return uses;
}

class FormWriter {
 public:
  FormWriter(Form whole, Forms& forms)
      : whole_(whole), forms_(forms), uses_(uses_within(whole, forms)) {}

  std::string write() {
    std::string text = '*' + of(whole_);
    if (!definitions_.empty()) text += fmt::format("; {}", fmt::join(definitions_, "; "));
    return text;
  }

 private:
  const std::string& of(Form form) {
    constexpr std::size_t longest_repeated = 24;
    if (const auto known = texts_.find(form); known != texts_.end()) return known->second;
    std::string text = spelled(form);
    if (text.size() > longest_repeated && uses_[form] > 1) {
      std::string name;
      // A to Z, then AA and so on.
      for (std::size_t rest = definitions_.size() + 1; rest > 0; rest = (rest - 1) / 26)
        name.insert(name.begin(), static_cast<char>('A' + (rest - 1) % 26));
      definitions_.push_back(name + " = " + std::exchange(text, name));
    }
    return texts_[form] = text;
  }

  std::string spelled(Form form) {
    const std::uint32_t birthday = forms_.birthday(form);
    if (forms_.is_nim_heap(form))
      return birthday < 10 || form == whole_ ? std::to_string(birthday)
                                             : fmt::format("[{}]", birthday);
    std::vector<Form> options(forms_.options(form).begin(), forms_.options(form).end());
    const auto sort_key = [&](Form option) {
      return std::pair(!forms_.is_nim_heap(option), forms_.birthday(option));
    };
    std::ranges::stable_sort(options, std::greater(), sort_key);
    if (auto text = as_sum_with_a_heap(form, options)) return *text;
    if (options.size() == 1) return of(options[0]) + '#';
    std::string text;
    for (const Form option : options) {
      const std::string& next = of(option);
      // So that the names A and B are not read as AB.
      if (!text.empty() && std::isupper(text.back()) != 0 && std::isupper(next[0]) != 0)
        text += ' ';
      text += next;
    }
    return '(' + text + ')';
  }

  // Only small forms are tried, since each try makes a whole new tree.
  std::optional<std::string> as_sum_with_a_heap(Form form, std::span<const Form> options) {
    constexpr std::uint32_t largest_birthday = 9;
    const std::uint32_t birthday = forms_.birthday(form);
    std::optional<std::string> text;
    for (const Form option : options) {
      if (birthday > largest_birthday) break;
      // The one size of heap that would make up the birthday.
      const std::uint32_t heap = birthday - forms_.birthday(option);
      // A sum of two Nim heaps has several spellings, as 3 equals 2 + 1. This admits only an even
      // heap first, and no more than 1 less than the second.
      const bool is_in_order = !forms_.is_nim_heap(option) || (forms_.birthday(option) % 2 == 0 &&
                                                               forms_.birthday(option) + 1 >= heap);
      if (is_in_order && forms_.sum(option, forms_.nim_heap(heap)) == form)
        text = fmt::format("{}_{}", of(option), heap);
    }
    return text;
  }

  Form whole_;
  Forms& forms_;
  std::map<Form, int> uses_;
  std::map<Form, std::string> texts_;
  std::vector<std::string> definitions_;
};

}  // namespace

std::string form_text(Form form, Forms& forms) { return FormWriter(form, forms).write(); }

std::string as_position(Form form, const Forms& forms) {
  if (forms.is_nim_heap(form)) return fmt::format("nim {}", forms.birthday(form));
  // The vertices are the form's positions, numbered from 0. The counts of uses are overwritten.
  std::map<Form, int> names = uses_within(form, forms);
  for (int next = 0; auto& [part, name] : names) name = next++;
  std::vector<std::string> edges;
  for (const auto& [part, name] : names) {
    for (const Form option : forms.options(part))
      edges.push_back(fmt::format("{}-{}", name, names[option]));
  }
  return fmt::format("graph edges:{} at={}", fmt::join(edges, ","), names[form]);
}

}  // namespace lastmove::misere
