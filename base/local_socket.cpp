#include "base/local_socket.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace rc {
namespace {

// An abstract name follows a zero byte.
constexpr socklen_t socket_name_offset = offsetof(sockaddr_un, sun_path) + 1;

sockaddr* as_address(sockaddr_un& address) { return reinterpret_cast<sockaddr*>(&address); }

ucred peer_of(int descriptor) {
  ucred peer{.uid = static_cast<uid_t>(-1)};
  socklen_t length = sizeof peer;
  getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &length);
  return peer;
}

template <class Byte>
bool transfer_all(std::span<Byte> bytes, const auto& transfer) {
  while (!bytes.empty()) {
    const ssize_t count = transfer(bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) bytes = bytes.subspan(count);
  }
  return true;
}

}  // namespace

LocalSocket LocalSocket::listening() {
  LocalSocket opened(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  sockaddr_un unnamed{.sun_family = AF_UNIX};
  const bool listens = opened &&
                       bind(opened.descriptor_, as_address(unnamed), sizeof(sa_family_t)) == 0 &&
                       listen(opened.descriptor_, SOMAXCONN) == 0;
  return listens ? std::move(opened) : LocalSocket(-1);
}

LocalSocket LocalSocket::connected_to(std::string_view name) {
  LocalSocket opened(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  const socklen_t length =
      socket_name_offset + name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
  const bool connects =
      opened && TEMP_FAILURE_RETRY(connect(opened.descriptor_, as_address(address), length)) == 0;
  return connects ? std::move(opened) : LocalSocket(-1);
}

LocalSocket::~LocalSocket() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string LocalSocket::name() const {
  sockaddr_un address{};
  socklen_t length = sizeof address;
  getsockname(descriptor_, as_address(address), &length);
  return {address.sun_path + 1, length - socket_name_offset};
}

pid_t LocalSocket::peer() const { return peer_of(descriptor_).pid; }

LocalSocket LocalSocket::accept() const {
  for (;;) {
    LocalSocket accepted(accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC));
    if (!accepted || peer_of(accepted.descriptor_).uid == geteuid()) return accepted;
  }
}

bool LocalSocket::send(std::span<const std::byte> bytes) const {
  return transfer_all(bytes, [&](const std::byte* next, std::size_t count) {
    return ::send(descriptor_, next, count, MSG_NOSIGNAL);
  });
}

bool LocalSocket::receive(std::span<std::byte> bytes) const {
  return transfer_all(
      bytes, [&](std::byte* next, std::size_t count) { return recv(descriptor_, next, count, 0); });
}

bool LocalSocket::send_text(std::string_view text) const {
  return send_value(std::uint64_t{text.size()}) && send(std::as_bytes(std::span(text)));
}

bool LocalSocket::receive_text(std::string& text) const {
  std::uint64_t length = 0;
  if (!receive_value(length) || length >= 1 << 30) return false;
  text.resize(length);
  return receive(std::as_writable_bytes(std::span(text)));
}

}  // namespace rc
