#pragma once

// Each of these makes writing fail for as long as it lives.

#include <array>
#include <csignal>
#include <filesystem>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace gridtune::test {

/// No file of this process can grow past so many bytes.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes)
    {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit small{bytes, m_before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

/// Also for root, since the calling thread gives up its right to ignore permissions.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(std::filesystem::path path) : m_path(std::move(path))
    {
        std::filesystem::permissions(m_path, Perms::owner_read | Perms::owner_exec);
        syscall(SYS_capget, &m_header, m_before.data());
        auto lesser = m_before;
        lesser[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
        syscall(SYS_capset, &m_header, lesser.data());
    }
    ReadOnlyFolder(const ReadOnlyFolder&) = delete;
    ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
    ~ReadOnlyFolder()
    {
        syscall(SYS_capset, &m_header, m_before.data());
        std::error_code ignored;
        std::filesystem::permissions(m_path, Perms::owner_all, ignored);
    }

private:
    using Perms = std::filesystem::perms;

    std::filesystem::path m_path;
    __user_cap_header_struct m_header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> m_before{};
};

} // namespace gridtune::test
