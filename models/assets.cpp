#include "models/assets.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "base/errors.h"
#include "base/files.h"
#include "base/text.h"
#include "base/vector_state.h"
#include "models/confinement.h"
#include "models/model.h"

namespace rc {
namespace {

bool is_on_disk(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

std::filesystem::path plain_absolute(const std::filesystem::path& path) {
  return std::filesystem::absolute(path.empty() ? "." : path).lexically_normal();
}

struct Permission {
  std::filesystem::path real;  // of the file
  bool is_granted;
  bool needs_input_folder = false;
};

Permission permission_for(const std::filesystem::path& path,
                          const std::optional<std::filesystem::path>& model,
                          const AssetRules& rules) {
  const bool is_free = !model && !rules.confine;
  // The kernel follows links whose whole path is too long to spell out, and they may lead anywhere.
  std::error_code error;
  const std::filesystem::path real = weakly_canonical(absolute(path, error), error);
  if (error || real.empty()) return {plain_absolute(path), is_free};
  const auto is_in = [&](const std::filesystem::path& folder) {
    return models::is_within(models::real_path(folder), real);
  };
  if (rules.confine) return {real, is_in(*rules.confine)};
  if (is_free || models::is_near_model(*model, real)) return {real, true};
  return {real, rules.input_folder && is_in(*rules.input_folder), true};
}

}  // namespace

struct Assets::Shared {
  using Listing = std::multimap<std::string, std::string>;  // names, by their lower case

  std::filesystem::path root;
  AssetRecord record;
  std::map<std::filesystem::path, std::string> names;  // in the record
  std::map<std::filesystem::path, Listing> listings;
  std::vector<FileStamp> mapped;

  std::filesystem::path reach_with(const std::filesystem::path& real_file) const {
    return models::common_folder(record.reach.empty() ? models::real_path(root) : record.reach,
                                 real_file);
  }
};

Assets::Assets(std::filesystem::path root, AssetRules rules)
    : rules_(std::move(rules)), shared_(std::make_shared<Shared>()) {
  shared_->root = std::move(root);
}

Assets Assets::of_model(const std::filesystem::path& model) const {
  Assets assets = *this;
  assets.model_ = model;
  return assets;
}

const AssetRecord& Assets::record() const { return shared_->record; }

std::optional<std::filesystem::path> Assets::in_any_case(const std::filesystem::path& folder,
                                                         const std::filesystem::path& name) {
  if (is_on_disk(folder / name)) return folder / name;
  const auto [listed, is_new] = shared_->listings.try_emplace(folder);
  Shared::Listing& listing = listed->second;
  if (is_new) {
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
      const std::string candidate = entry.path().filename();
      listing.emplace(lower_case(candidate), candidate);
    }
  }
  const auto [first, end] = listing.equal_range(lower_case(name.native()));
  if (first == end) return std::nullopt;
  if (std::next(first) == end) return folder / first->second;
  const auto [one, other] = std::minmax(first->second, std::next(first)->second);
  throw InputError(fmt::format("\"{}\" could mean {} or {}; write it in the file's own letter case",
                               name.string(), (folder / one).string(), (folder / other).string()));
}

std::optional<std::filesystem::path> Assets::find(std::string_view name,
                                                  const std::filesystem::path& named_by) {
  return Assets({}).locate(name, named_by);
}

std::optional<std::filesystem::path> Assets::locate(std::string_view name,
                                                    const std::filesystem::path& named_by) {
  if (name.empty() || name.find('\0') != std::string_view::npos) return std::nullopt;
  std::optional<std::filesystem::path> found = named_by.parent_path();
  if (is_on_disk(*found / name)) return *found / name;
  shared_->record.has_inexact_names = true;
  std::string with_slashes(name);
  std::ranges::replace(with_slashes, '\\', '/');
  for (const std::filesystem::path& part : std::filesystem::path(with_slashes)) {
    found = in_any_case(*found, part);
    if (!found) break;
  }
  return found;
}

bool Assets::may_read(const std::filesystem::path& path) const {
  return permission_for(path, model_, rules_).is_granted;
}

void Assets::check_confinement(const std::filesystem::path& path) const {
  if (may_read(path)) return;
  std::filesystem::path wider = shared_->reach_with(models::real_path(path));
  if (rules_.input_folder) {
    wider = models::common_folder(wider, models::real_path(*rules_.input_folder));
  }
  const std::string allowed = rules_.confine           ? rules_.confine->string()
                              : is_model_file(*model_) ? "the model's folder"
                                                       : "the shader's folder";
  throw InputError(fmt::format(
      "{}: lies outside {}, so it is not read; if you trust what names it, give --confine {}",
      path.string(), allowed, shell_quote(wider.native())));
}

const std::string& Assets::recorded_name(const std::filesystem::path& path) {
  const std::filesystem::path whole = plain_absolute(path);
  const auto [known, is_new] = shared_->names.try_emplace(whole);
  if (!is_new) return known->second;
  const std::string name = asset_name(whole.lexically_proximate(plain_absolute(shared_->root)));
  known->second = name;
  // Without their folders, two files may have one name.
  for (int n = 2; hashes().contains(known->second); ++n) {
    known->second = fmt::format("{} ({})", name, n);
  }
  return known->second;
}

FileBytes Assets::open(const std::filesystem::path& path) {
  const Permission permission = permission_for(path, model_, rules_);
  if (!permission.is_granted) check_confinement(path);  // which says why not
  if (rules_.before_read) rules_.before_read(path);
  const FileStamp stamp(path);
  FileBytes bytes = FileBytes::open(path);
  if (bytes.is_mapped()) shared_->mapped.push_back(stamp);

  AssetRecord& record = shared_->record;
  const std::string& name = recorded_name(path);
  record.hashes[name] = content_hash(bytes.view());
  clear_vector_state();
  bytes.done_with(bytes.view());
  record.reach = shared_->reach_with(permission.real);
  record.needs_input_folder |= permission.needs_input_folder;
  return bytes;
}

void Assets::unless_changed(const std::function<void()>& load) const {
  std::exception_ptr failure;
  try {
    load();
  } catch (...) {
    failure = std::current_exception();
  }
  for (const FileStamp& stamp : std::exchange(shared_->mapped, {})) {
    if (stamp == FileStamp(stamp.path)) continue;
    throw InputError(fmt::format("{}: changed while it was being read; try again once it is whole",
                                 stamp.path.string()));
  }
  if (failure) std::rethrow_exception(failure);
}

void Assets::add_measures(const std::filesystem::path& model, ModelMeasures measures) {
  measures.asset = recorded_name(model);
  std::vector<ModelMeasures>& known = shared_->record.models;
  if (std::ranges::count(known, measures.asset, &ModelMeasures::asset) > 0) return;
  known.push_back(std::move(measures));
}

}  // namespace rc
