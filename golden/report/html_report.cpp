#include <fmt/core.h>

#include "base/text.h"
#include "golden/report/findings.h"
#include "golden/report/reports.h"

namespace rc {
namespace {

constexpr std::string_view report_page =
#include "report_page.inc"
    ;

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::string_view group = bytes.substr(i, 3);
    std::uint32_t bits = 0;
    for (const unsigned char byte : group) bits = bits << 8 | byte;
    bits <<= 8 * (3 - group.size());
    for (std::size_t j = 0; j < 4; ++j) {
      text += j <= group.size() ? digits[bits >> (18 - 6 * j) & 63] : '=';
    }
  }
  return text;
}

std::string html_figure(std::string_view role, std::string_view caption, const std::string& png) {
  if (png.empty()) return {};
  return fmt::format(R"(<figure class="{0}"><figcaption>{1}</figcaption>
<div class="pane"><img alt="{0}" src="data:image/png;base64,{2}"></div></figure>
)",
                     role, escape_markup(caption), base64(png));
}

// The page's script adds the controls.
std::string html_viewer(const Finding& finding) {
  if (finding.evidence == nullptr || finding.evidence->actual.empty()) return {};
  const auto& pixel = finding.pixel;
  return fmt::format(
      "<div class=\"viewer\"{}><div class=\"figures\">\n{}{}{}</div></div>\n",
      pixel ? fmt::format(R"( data-pixel="{},{}")", pixel->x, pixel->y) : "",
      html_figure("expected", "Expected: " + finding.expected_name, finding.evidence->expected),
      html_figure("actual", "Actual: " + finding.actual_name, finding.evidence->actual),
      html_figure("diff", "Difference", finding.evidence->diff));
}

std::string html_list(const std::vector<std::string>& items) {
  std::string html;
  for (const std::string& item : items) html += fmt::format("<li>{}</li>\n", escape_markup(item));
  return html.empty() ? html : fmt::format("<ul>\n{}</ul>\n", html);
}

std::string html_finding(const Finding& finding) {
  std::string html = fmt::format("<div class=\"finding\"><h3>{}</h3>\n{}",
                                 escape_markup(finding.headline), html_list(finding.details));
  if (!finding.command.empty()) {
    html += fmt::format("<code>{}</code>\n", escape_markup(finding.command));
  }
  return html + html_viewer(finding) + "</div>\n";
}

std::string html_scene(const SceneResult& scene) {
  const Status status = scene.status();
  std::string content = html_list(scene.warnings);
  for (const Finding& finding : findings_of(scene)) content += html_finding(finding);
  const std::string heading =
      fmt::format(R"(<span class="badge">{}</span><h2>{}</h2><span class="remark">{}</span>)",
                  name_of(status), escape_markup(scene.name),
                  escape_markup(status == Status::passed ? remark_on(scene) : scene.file));
  if (content.empty()) {
    return fmt::format("<div class=\"scene passed\"><header>{}</header></div>\n", heading);
  }
  return fmt::format("<details class=\"scene {}\" open><summary>{}</summary>\n{}</details>\n",
                     name_of(status), heading, content);
}

}  // namespace

std::string html_report(const CheckResults& results) {
  constexpr std::string_view marker = "<!-- results -->\n";
  const std::size_t split = report_page.find(marker);
  std::string html(report_page.substr(0, split));
  html += fmt::format("<h1 class=\"{}\">{}</h1>\n", results.passed() ? "passed" : "failed",
                      summary_of(results));
  const auto add_scenes = [&](Status status) {
    for (const SceneResult& scene : results.scenes) {
      if (scene.status() == status) html += html_scene(scene);
    }
  };
  for (const Status status : {Status::error, Status::failed, Status::updated}) add_scenes(status);
  if (!results.orphans.empty()) {
    html += fmt::format("<section class=\"orphans\"><h2>Goldens with no scene</h2>\n{}</section>\n",
                        html_list(results.orphans));
  }
  add_scenes(Status::passed);
  html += "<footer>render-cube " RENDER_CUBE_VERSION "</footer>\n";
  html += report_page.substr(split + marker.size());
  return html;
}

}  // namespace rc
