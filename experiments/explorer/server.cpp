#include <array>
#include <chrono>
#include <mutex>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <pathlab/experiments/explorer/page_files.hpp>
#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/experiments/explorer/server.hpp>

namespace pathlab::detail {
namespace {

using httplib::Request;
using httplib::Response;

// Given a provider, httplib does not compress, which on loopback would only cost time.
void send_body(Response& response, std::string body, const char* type) {
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type,
      [text = std::move(body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset + length <= text.size() && sink.write(text.data() + offset, length);
      });
}

void send_refusal(Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(message, "text/plain; charset=utf-8");
}

// A page of another site can reach this port through the user's browser, directly or by pointing
// its own name at 127.0.0.1. Host and Origin give it away. Any port will do, for tunnels.
bool comes_from_own_page(const Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.find(':'));
  return (name == "127.0.0.1" || name == "localhost") &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

std::string new_token() {
  std::array<unsigned char, 24> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) throw std::runtime_error("cannot make a token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// The page sends it in a header. A cookie would go to every port of this machine.
bool has_token(const Request& request, const std::string& token) {
  const std::string given = request.has_param("token") ? "token " + request.get_param_value("token")
                                                       : request.get_header_value("Authorization");
  const std::string wanted = "token " + token;
  return given.size() == wanted.size() &&
         CRYPTO_memcmp(given.data(), wanted.data(), given.size()) == 0;
}

httplib::Server::HandlerResponse screen_request(const std::string& token, const Request& request,
                                                Response& response) {
  // httplib holds a body to the size limit only if it is plain and its length is stated.
  const bool has_no_body = request.method == "GET" || request.method == "HEAD";
  const bool measurable = !request.has_header("Transfer-Encoding") &&
                          !request.has_header("Content-Encoding") &&
                          (has_no_body || request.has_header("Content-Length"));
  if (!comes_from_own_page(request)) {
    send_refusal(response, 403, "only the explorer's own page may ask; open the printed address");
  } else if (request.path.starts_with("/api/") && !has_token(request, token)) {
    send_refusal(response, 403,
                 "open the address that 'pathlab explore' printed, with its token, which is new at "
                 "each start; your work is kept");
  } else if (!measurable) {
    send_refusal(response, 411, "send a plain body with its length");
  } else {
    return httplib::Server::HandlerResponse::Unhandled;
  }
  return httplib::Server::HandlerResponse::Handled;
}

void send_page_file(const Request& request, Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.matches[1].str();
  const auto found = page_files().find(name);
  if (found == page_files().end()) return send_refusal(response, 404, "there is no such page");
  send_body(response, std::string(found->second),
            name.ends_with(".js")    ? "text/javascript; charset=utf-8"
            : name.ends_with(".css") ? "text/css; charset=utf-8"
            : name.ends_with(".svg") ? "image/svg+xml"
                                     : "text/html; charset=utf-8");
}

std::string failure_text(const std::exception& error) {
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return lacks_memory ? "not enough memory; try a smaller graph" : error.what();
}

void refusing_on_failure(Response& response, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    const bool is_users = dynamic_cast<const InputError*>(&error) != nullptr;
    send_refusal(response, is_users ? 400 : 500, failure_text(error));
  }
}

void send_answer(Response& response, const std::function<std::string()>& answer) {
  refusing_on_failure(response, [&] { send_body(response, answer(), "application/json"); });
}

// Sends lines of JSON: some on the progress, and last the answer or the error. The page hangs up
// when the user moves on, and the next report of progress then ends the work.
void send_in_turn(Response& response, std::mutex& turn,
                  const std::function<std::string(const Watch&)>& answer) {
  response.set_chunked_content_provider(
      "application/x-ndjson", [&turn, answer](std::size_t /*offset*/, httplib::DataSink& sink) {
        using Clock = std::chrono::steady_clock;
        const auto send = [&](const std::string& line) {
          return sink.write(line.data(), line.size()) && sink.write("\n", 1);
        };
        Clock::time_point next_report;
        const Watch watch = [&](std::string_view task, double share) {
          if (Clock::now() < next_report) return;
          next_report = Clock::now() + std::chrono::milliseconds(100);
          if (!send(progress_reply(task, share))) throw std::runtime_error("the page has hung up");
        };
        std::string last_line;
        try {
          const std::scoped_lock lock(turn);
          if (!sink.is_writable()) return false;
          last_line = answer(watch);
        } catch (const std::exception& error) {
          last_line = error_reply(failure_text(error));
        }
        if (!send(last_line)) return false;
        sink.done();
        return true;
      });
}

int bind_to_loopback(httplib::Server& server, std::optional<int> port) {
  const char* loopback = "127.0.0.1";
  const int wanted = port.value_or(usual_explorer_port);
  if (wanted != 0 && server.bind_to_port(loopback, wanted)) return wanted;
  server.stop();  // forgets a failure to bind
  const int any = port.value_or(0) == 0 ? server.bind_to_any_port(loopback) : -1;
  if (any >= 0) return any;
  throw std::runtime_error(fmt::format(
      "cannot listen on port {}; choose another, or leave --port out for any free one", wanted));
}

}  // namespace

void serve_explorer(Workbench& workbench, std::optional<int> port,
                    const std::function<void(const std::string& address)>& ready) {
  const std::string token = new_token();
  httplib::Server server;
  server.set_payload_max_length(ExplorerLimits::request_bytes);
  server.set_pre_routing_handler(std::bind_front(screen_request, token));
  // One request for each connection, so that the unread body of a refused one is never taken for
  // the next.
  server.set_keep_alive_max_count(1);
  server.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  // httplib's own options would let two explorers share a port, and answer in turn.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });

  std::mutex turn;
  const auto take_requests = [&](const char* path, const auto& answer) {
    server.Post(path, [&, answer](const Request& request, Response& response) {
      refusing_on_failure(response, [&] {
        const ExplorerRequest asked =
            workbench.read(request.body, request.get_param_value("graph"));
        send_in_turn(response, turn, std::bind_front(answer, asked));
      });
    });
  };
  take_requests("/api/graph", [&](const ExplorerRequest& asked, const Watch& /*watch*/) {
    return workbench.graph(asked);
  });
  take_requests("/api/search", [&](const ExplorerRequest& asked, const Watch& watch) {
    return workbench.search(asked, watch);
  });
  for (const auto& [path, reader] : {std::pair{"/api/parse", &Workbench::parse},
                                     std::pair{"/api/picture", &Workbench::picture}}) {
    server.Post(path, [read = reader](const Request& request, Response& response) {
      send_answer(response, [&] { return read(request.body, request.get_param_value("name")); });
    });
  }
  server.Get("/api/catalogue", [&](const Request&, Response& response) {
    send_answer(response, [&] { return workbench.catalogue(); });
  });
  server.Get("/([^/]*)", send_page_file);

  ready(fmt::format("http://127.0.0.1:{}/?token={}", bind_to_loopback(server, port), token));
  if (!server.listen_after_bind()) throw std::runtime_error("the server stopped listening");
}

}  // namespace pathlab::detail
