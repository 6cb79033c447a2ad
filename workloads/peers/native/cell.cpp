#include "cell.hpp"

#include <charconv>

cell::cell(const std::vector<std::string> &words)
{
    for (const std::string &word : words) {
        size_t equals = word.find('=');
        if (equals == std::string::npos || has(word.substr(0, equals)))
            throw refusal(PEER_EXIT_USAGE, word + " is not NAME=VALUE, or repeats a name");
        if (word != "threshold=0")
            rest[word.substr(0, equals)] = word.substr(equals + 1);
    }
    threads = static_cast<unsigned>(integer("threads", 1, INT16_MAX));
}

bool cell::has(const std::string &name) const
{
    return rest.count(name) > 0;
}

std::string cell::take(const std::string &name)
{
    if (!has(name))
        throw refusal(PEER_EXIT_USAGE, name + " is missing");
    return rest.extract(name).mapped();
}

template <typename Number> Number cell::number(const std::string &name, Number least, Number most)
{
    std::string text = take(name);
    Number value{};
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || *end || !(least <= value && value <= most))
        throw refusal(PEER_EXIT_USAGE, name + " must be a plain number from " +
                                           std::to_string(least) + " to " + std::to_string(most));
    return value;
}

int64_t cell::integer(const std::string &name, int64_t least, int64_t most)
{
    return number(name, least, most);
}

double cell::real(const std::string &name, double least, double most)
{
    return number(name, least, most);
}

bool cell::is(const std::string &name, const std::string &yes, const std::string &no)
{
    std::string choice = take(name);
    if (choice != yes && choice != no)
        throw refusal(PEER_EXIT_USAGE, name + " must be " + yes + " or " + no);
    return choice == yes;
}

void cell::refuse_rest() const
{
    if (!rest.empty())
        throw refusal(PEER_EXIT_USAGE, "this workload has no setting " + rest.begin()->first);
}
