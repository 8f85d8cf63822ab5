#include <mutex>

#include <fmt/format.h>
#include <httplib.h>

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

httplib::Server::HandlerResponse screen_request(const Request& request, Response& response) {
  // httplib holds a body to the size limit only if it is plain and its length is stated.
  const bool has_no_body = request.method == "GET" || request.method == "HEAD";
  const bool measurable = !request.has_header("Transfer-Encoding") &&
                          !request.has_header("Content-Encoding") &&
                          (has_no_body || request.has_header("Content-Length"));
  if (!comes_from_own_page(request)) {
    send_refusal(response, 403, "only the explorer's own page may ask; open the printed address");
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

void send_answer(Response& response, const std::function<std::string()>& answer) {
  try {
    send_body(response, answer(), "application/json");
  } catch (const InputError& error) {
    send_refusal(response, 400, error.what());
  } catch (const std::bad_alloc&) {
    send_refusal(response, 500, "not enough memory; try a smaller graph");
  } catch (const std::exception& error) {
    send_refusal(response, 500, error.what());
  }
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
                    const std::function<void(int port)>& ready) {
  httplib::Server server;
  server.set_payload_max_length(ExplorerLimits::request_bytes);
  server.set_pre_routing_handler(screen_request);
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
  for (const auto& [path, method] :
       {std::pair{"/api/graph", &Workbench::graph}, std::pair{"/api/search", &Workbench::search}}) {
    server.Post(path, [&, answer = method](const Request& request, Response& response) {
      const std::scoped_lock lock(turn);
      send_answer(response, [&] {
        return (workbench.*answer)(request.body, request.get_param_value("graph"));
      });
    });
  }
  server.Post("/api/parse", [](const Request& request, Response& response) {
    send_answer(response,
                [&] { return Workbench::parse(request.body, request.get_param_value("name")); });
  });
  server.Get("/api/catalogue", [&](const Request&, Response& response) {
    send_answer(response, [&] { return workbench.catalogue(); });
  });
  server.Get("/([^/]*)", send_page_file);

  ready(bind_to_loopback(server, port));
  if (!server.listen_after_bind()) throw std::runtime_error("the server stopped listening");
}

}  // namespace pathlab::detail
