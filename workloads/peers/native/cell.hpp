// The settings on the command line. One that nobody takes is an error.
#ifndef HEIST_PEERS_CELL_HPP
#define HEIST_PEERS_CELL_HPP

#include "workloads/peers/peers.h"

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

struct refusal : std::runtime_error {
    refusal(peer_exit code, const std::string &message) : runtime_error(message), exit_code(code)
    {
    }
    peer_exit exit_code;
};

class cell
{
  public:
    explicit cell(const std::vector<std::string> &words);

    bool has(const std::string &name) const;
    int64_t integer(const std::string &name, int64_t least, int64_t most = INT64_MAX);
    double real(const std::string &name, double least, double most);
    // True for `yes` and false for `no`, the only two that are valid.
    bool is(const std::string &name, const std::string &yes, const std::string &no);
    void refuse_rest() const;

    unsigned threads;

  private:
    std::string take(const std::string &name);
    template <typename Number> Number number(const std::string &name, Number least, Number most);

    std::map<std::string, std::string> rest;
};

#endif
