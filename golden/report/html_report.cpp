#include <fmt/format.h>

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "golden/report/findings.h"
#include "golden/report/reports.h"

namespace rc {
namespace {

constexpr std::string_view report_page =
#include "report_page.inc"
    ;
constexpr std::string_view report_style =
#include "report_style.inc"
    ;

using LinkedFiles = decltype(HtmlReport::linked_files);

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

// The two copies lie one on the other, so whichever loads is seen, even without a script.
std::string html_image(std::string_view alt, const std::string& png, LinkedFiles& linked) {
  const std::string name = content_hash(png) + ".png";
  linked[name] = png;
  return fmt::format(R"(<img alt="{}" loading="lazy" src="data:image/png;base64,{}">)"
                     R"(<img alt="" loading="lazy" class="linked" src="{}/{}">)",
                     alt, base64(png), HtmlReport::linked_folder, name);
}

// An element of plain text, or nothing if there is no text.
std::string html_text(std::string_view tag, std::string_view role, std::string_view text) {
  if (text.empty()) return {};
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, role, escape_markup(text));
}

std::string html_list(std::string_view role, const std::vector<std::string>& items) {
  std::string html;
  for (const std::string& item : items) html += fmt::format("<li>{}</li>\n", escape_markup(item));
  return html.empty() ? html : fmt::format("<ul class=\"{}\">\n{}</ul>\n", role, html);
}

std::string html_command(std::string_view role, std::string_view label, std::string_view command) {
  if (command.empty()) return {};
  return fmt::format("<p class=\"command {}\"><span>{}</span><code>{}</code></p>\n", role, label,
                     escape_markup(command));
}

std::string html_figure(std::string_view role, std::string_view caption, const std::string& png,
                        const std::string& deep_png, LinkedFiles& linked) {
  if (png.empty()) return {};
  return fmt::format(R"(<figure class="{}"{}><figcaption>{}</figcaption>
<div class="pane">{}</div></figure>
)",
                     role,
                     deep_png.empty() ? "" : fmt::format(R"( data-deep="{}")", base64(deep_png)),
                     escape_markup(caption), html_image(role, png, linked));
}

std::string html_figures(const Finding& finding, LinkedFiles& linked) {
  const Evidence& evidence = *finding.evidence;
  if (finding.looks_the_same) {
    return html_figure("actual", "Expected and actual", evidence.actual, {}, linked);
  }
  return html_figure("expected", "Expected: " + finding.expected_name, evidence.expected,
                     evidence.deep_expected, linked) +
         html_figure("actual", "Actual: " + finding.actual_name, evidence.actual,
                     evidence.deep_actual, linked) +
         html_figure("diff", finding.diff_name, evidence.diff, {}, linked);
}

bool has_pictures(const Finding& finding) {
  return finding.evidence != nullptr && !finding.evidence->thumbnail.empty();
}

// The page's script adds the controls.
std::string html_viewer(const Finding& finding, LinkedFiles& linked) {
  if (!has_pictures(finding)) return {};
  std::string regions;
  for (const auto& [lower, upper, worst, pixels] : finding.evidence->regions) {
    regions += fmt::format("{}[{},{},{},{},{},{},{}]", regions.empty() ? "" : ",", lower.x, lower.y,
                           upper.x - lower.x + 1, upper.y - lower.y + 1, worst.x, worst.y, pixels);
  }
  const auto& pixel = finding.pixel;
  return fmt::format(
      "<div class=\"viewer\"{} data-regions=\"[{}]\"><div class=\"figures\">\n{}</div></div>\n",
      pixel ? fmt::format(R"( data-pixel="{},{}")", pixel->x, pixel->y) : "", regions,
      html_figures(finding, linked));
}

std::string html_finding(const Finding& finding, LinkedFiles& linked) {
  return fmt::format("<div class=\"finding\"><h3>{}</h3>\n{}{}{}{}</div>\n",
                     escape_markup(finding.headline), html_list("details", finding.details),
                     html_command("explain", "Look closer", finding.command),
                     html_text("p", "remark", finding.caveat), html_viewer(finding, linked));
}

// Of a scene that did not simply pass, so it has findings.
std::string html_index_entry(const SceneResult& scene, const std::vector<Finding>& findings,
                             int number, LinkedFiles& linked) {
  const Finding& first = findings.front();
  const auto pictured = std::ranges::find_if(findings, has_pictures);
  std::string extent = first.extent;
  if (findings.size() > 1) {
    extent += fmt::format("{}{} more", extent.empty() ? "" : "; ", findings.size() - 1);
  }
  return fmt::format(
      R"(<li class="{0}"><a href="#{1}"><span class="thumbnail">{2}</span>
<span><span class="badge">{0}</span> {3}</span>{4}{5}</a></li>
)",
      name_of(scene.status()), number,
      pictured == findings.end() ? "" : html_image("", pictured->evidence->thumbnail, linked),
      html_text("span", "name", scene.name),
      html_text("span", "cause", first.cause.empty() ? first.headline : first.cause),
      html_text("span", "extent", extent));
}

std::string html_scene(const SceneResult& scene, const std::vector<Finding>& findings, int number,
                       LinkedFiles& linked) {
  std::string html = fmt::format(
      R"(<article class="scene {0}" id="{1}" tabindex="-1"><header><span class="badge">{0}</span><h2>{2}</h2>
{3}</header>
{4})",
      name_of(scene.status()), number, escape_markup(scene.name),
      html_text("span", "path", scene.file), html_list("warnings", scene.warnings));
  if (scene.awaits_acceptance()) {
    html += html_command("accept", "Accept this", scene.accept_command);
  }
  for (const Finding& finding : findings) html += html_finding(finding, linked);
  return html + "</article>\n";
}

// A list that is folded, unless it has something to warn of.
std::string html_group(std::string_view role, std::string_view title, const std::string& items,
                       bool open) {
  if (items.empty()) return {};
  return fmt::format("<details class=\"{}\"{}><summary>{}</summary><ul>\n{}</ul></details>\n", role,
                     open ? " open" : "", title, items);
}

std::string html_other_lists(const CheckResults& results) {
  std::string orphans;
  for (const std::string& orphan : results.orphans) orphans += html_text("li", "path", orphan);
  std::string passed;
  bool warned = false;
  for (const SceneResult& scene : results.scenes) {
    if (scene.status() != Status::passed) continue;
    passed += fmt::format("<li>{}{}{}{}</li>\n", html_text("span", "name", scene.name),
                          html_text("span", "path", scene.file),
                          html_text("span", "remark", remark_on(scene)),
                          html_list("warnings", scene.warnings));
    warned |= !scene.warnings.empty();
  }
  return html_group("orphans", "Goldens with no scene", orphans, true) +
         html_group("passed", fmt::format("{} passed", results.count(Status::passed)), passed,
                    warned || results.count(Status::passed) == std::ssize(results.scenes));
}

std::string html_heading(const CheckResults& results) {
  const RunDescription& run = results.run;
  std::string facts = "<li>render-cube " RENDER_CUBE_VERSION "</li>\n";
  for (const auto& [name, value] : run.facts) {
    facts += fmt::format("<li>{}: {}</li>\n", name, escape_markup(value));
  }
  return fmt::format(
      "<header class=\"run\"><h1 class=\"{}\">{}</h1>\n<ul "
      "class=\"facts\">\n{}</ul>\n{}{}</header>\n",
      results.passed() ? "passed" : "failed", summary_of(results), facts,
      html_command("typed", "This run", run.command),
      html_command("accept", "Accept all", results.awaits_acceptance() ? run.accept_command : ""));
}

}  // namespace

HtmlReport html_report(const CheckResults& results) {
  HtmlReport report{.linked_files = {{"style.css", report_style}}};
  std::string index;
  std::string scenes;
  int number = 0;
  for (const Status status : {Status::error, Status::failed, Status::updated}) {
    for (const SceneResult& scene : results.scenes) {
      if (scene.status() != status) continue;
      const std::vector<Finding> findings = findings_of(scene, results.run);
      index += html_index_entry(scene, findings, ++number, report.linked_files);
      scenes += html_scene(scene, findings, number, report.linked_files);
    }
  }
  constexpr std::string_view marker = "<!-- results -->\n";
  const std::size_t split = report_page.find(marker);
  report.page = fmt::format(
      "{}{}<aside><ol id=\"index\">\n{}</ol>\n{}</aside>\n<section "
      "id=\"scenes\">\n{}</section>\n{}",
      report_page.substr(0, split), html_heading(results), index, html_other_lists(results), scenes,
      report_page.substr(split + marker.size()));
  return report;
}

bool is_linked_picture(std::string_view name) {
  const std::size_t digits = content_hash("").size();
  return name.find_first_not_of("0123456789abcdef") == digits && name.substr(digits) == ".png";
}

}  // namespace rc
