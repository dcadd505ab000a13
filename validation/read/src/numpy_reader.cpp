// NumPy's .npy: a magic string, a version, a header length, a Python dictionary, and the array
// (numpy.lib.format). Several can follow each other in one file, and an .npz is a zip of them.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <charconv>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "blasius/flow/error.hpp"
#include "fields.hpp"
#include "names.hpp"
#include "sheet.hpp"

namespace blasius::validation::detail {
namespace {

namespace endian = boost::endian;
using Load = double (*)(const unsigned char*);

/// An array has at most so many columns, or a million if it has only a few rows.
constexpr std::size_t kMaxColumns = 1'000'001;

[[noreturn]] void damaged() { throw InvalidInput("the NumPy file is damaged or cut short"); }

/// The text between two marks after a key of the dictionary.
std::string_view entry(std::string_view header, std::string_view name, char open, char close) {
  const std::size_t at = header.find(name);
  const std::size_t first = at == std::string_view::npos ? at : header.find(open, at + name.size());
  const std::size_t last = first == std::string_view::npos ? first : header.find(close, first + 1);
  if (last == std::string_view::npos) damaged();
  return trimmed(header.substr(first + 1, last - first - 1));
}

template <class Number>
Load loader(bool is_big_endian) {
  if (is_big_endian) {
    return [](const unsigned char* bytes) {
      return static_cast<double>(
          endian::endian_load<Number, sizeof(Number), endian::order::big>(bytes));
    };
  }
  return [](const unsigned char* bytes) {
    return static_cast<double>(
        endian::endian_load<Number, sizeof(Number), endian::order::little>(bytes));
  };
}

class Array {
 public:
  /// Takes one array from the front of `bytes`, which must outlive it.
  explicit Array(std::string_view& bytes) {
    if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) damaged();
    const auto* const raw = reinterpret_cast<const unsigned char*>(bytes.data());
    const std::size_t start = raw[6] == 1 ? 10 : 12;
    const std::size_t length =
        raw[6] == 1 ? endian::load_little_u16(raw + 8) : endian::load_little_u32(raw + 8);
    if (length > bytes.size() - start) damaged();
    const std::string_view header = bytes.substr(start, length);
    bytes.remove_prefix(start + length);
    data_ = raw + start + length;
    type_ = entry(header, "'descr'", '\'', '\'');
    by_column_ = entry(header, "'fortran_order'", ':', ',') == "True";

    Fields sizes;
    split(entry(header, "'shape'", '(', ')'), ',', sizes);
    for (const std::string_view text : sizes) {
      std::size_t extent = 0;
      if (text.empty()) continue;
      if (std::from_chars(text.data(), text.data() + text.size(), extent).ec != std::errc())
        damaged();
      if (extent > kMaxValues || (size_ *= extent) > kMaxValues) damaged();
      shape_.push_back(extent);
    }
    const bool big = type_.starts_with('>');
    const std::string kind = type_.size() == 3 && (big || type_[0] == '<') ? type_.substr(1) : "";
    load_ = kind == "f8"   ? loader<double>(big)
            : kind == "f4" ? loader<float>(big)
            : kind == "i8" ? loader<std::int64_t>(big)
            : kind == "i4" ? loader<std::int32_t>(big)
                           : nullptr;
    if (load_ == nullptr) return;
    width_ = kind[1] == '8' ? 8 : 4;
    if (size_ * width_ > bytes.size()) damaged();
    bytes.remove_prefix(size_ * width_);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::vector<std::size_t>& shape() const { return shape_; }
  /// Text, or flags: never a result.
  [[nodiscard]] bool is_descriptive() const {
    return type_.size() > 2 && std::string_view("USb").find(type_[1]) != std::string_view::npos;
  }
  /// Whether more than one of its dimensions is longer than 1.
  [[nodiscard]] bool is_table() const {
    return std::count_if(shape_.begin(), shape_.end(), [](std::size_t n) { return n > 1; }) > 1;
  }

  /// `count` values from `first` on, `step` apart, as they are numbered in C order.
  [[nodiscard]] SheetColumn column(Origin origin, std::size_t first, std::size_t step,
                                   std::size_t count) const {
    if (load_ == nullptr) {
      throw InvalidInput(fmt::format("an array holds '{}', not plain float32, float64 or integers",
                                     excerpt(type_, 20)));
    }
    SheetColumn result{{std::vector<double>(count), std::move(origin)}};
    if (type_.ends_with("f4")) result.precision.significant = 7;
    for (std::size_t i = 0; i < count; ++i)
      result.values[i] = load_(data_ + stored_at(first + i * step) * width_);
    return result;
  }

  /// One sheet for a table, and one for each layer of a stack of tables.
  void add_sheets(std::vector<Sheet>& sheets, const std::string& label) const {
    if (shape_.size() != 2 && shape_.size() != 3)
      throw InvalidInput("the array must have two dimensions: save numpy.column_stack([eta, ...])");
    if (size_ == 0) throw InvalidInput("there are no rows");
    const std::size_t columns = shape_.back();
    const std::size_t rows = shape_[shape_.size() - 2];
    if (columns > kMaxColumns)
      throw InvalidInput("the array has over a million columns: save its transpose");
    require_few_sheets(sheets.size() + size_ / (rows * columns));
    for (std::size_t first = 0; first < size_; first += rows * columns) {
      Sheet& sheet =
          sheets.emplace_back(Sheet{.label = shape_.size() == 2 ? label : "", .rows = rows});
      for (std::size_t i = 0; i < columns; ++i)
        sheet.columns.push_back(column({i + 1}, first + i, columns, rows));
    }
  }

 private:
  [[nodiscard]] std::size_t stored_at(std::size_t index) const {
    if (!by_column_) return index;
    std::size_t place = 0;
    for (auto extent = shape_.rbegin(); extent != shape_.rend(); index /= *extent++)
      place = place * *extent + index % *extent;
    return place;
  }

  const unsigned char* data_ = nullptr;
  std::string type_;
  std::vector<std::size_t> shape_;
  std::size_t size_ = 1, width_ = 0;
  bool by_column_ = false;
  Load load_ = nullptr;
};

struct Member {
  std::string name, bytes;
};

std::vector<Member> unzip(std::string_view bytes) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) {
    zip_source_free(source);
    damaged();
  }
  const auto count = static_cast<std::size_t>(zip_get_num_entries(archive.get(), 0));
  require_few_sheets(count);
  std::vector<zip_stat_t> entries(count);
  std::size_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (zip_stat_index(archive.get(), i, 0, &entries[i]) != 0) damaged();
    if (!std::string_view(entries[i].name).ends_with(".npy"))
      throw InvalidInput(
          "this is a workbook or another archive, not an .npz. Save it as CSV in UTF-8");
    if (entries[i].size > kMaxFileBytes || (total += entries[i].size) > kMaxFileBytes)
      throw InvalidInput("its arrays are larger than the limit of 2048 MiB");
  }
  std::vector<Member> members;
  for (const zip_stat_t& found : entries) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive.get(), found.index, 0), zip_fclose);
    const std::string_view name = found.name;
    // Asking for one byte more reaches the end, where the checksum is verified.
    std::string contents(found.size + 1, '\0');
    if (!file ||
        zip_fread(file.get(), contents.data(), contents.size()) !=
            static_cast<zip_int64_t>(found.size) ||
        zip_fread(file.get(), &contents.back(), 1) != 0)
      damaged();
    contents.pop_back();
    members.push_back({std::string(name.substr(0, name.size() - 4)), std::move(contents)});
  }
  return members;
}

/// The mean step between neighbours along each of a table's two dimensions.
std::array<double, 2> steps_in(const Array& table) {
  const std::vector<double> values = table.column({}, 0, 1, table.size()).values;
  const std::size_t width = table.shape()[1];
  std::array<double, 2> steps{};
  for (std::size_t i = width; i < values.size(); ++i) {
    steps[0] += std::abs(values[i] - values[i - width]);
    steps[1] += i % width == 0 ? 0 : std::abs(values[i] - values[i - 1]);
  }
  return steps;
}

/// The x and y of every entry of u, where those are its two axes; by their places among the arrays.
std::map<std::size_t, SheetColumn> spread_axes(const std::vector<Member>& members,
                                               const std::vector<Array>& arrays) {
  const auto find = [&](Quantity quantity) {
    return static_cast<std::size_t>(std::find_if(members.begin(), members.end(),
                                                 [&](const Member& member) {
                                                   const Meaning meaning = meaning_of(member.name);
                                                   return meaning.kind == Kind::quantity &&
                                                          meaning.quantity == quantity;
                                                 }) -
                                    members.begin());
  };
  const std::size_t x = find(Quantity::x), y = find(Quantity::y), u = find(Quantity::u);
  if (std::max({x, y, u}) == members.size() || arrays[x].is_table() || arrays[y].is_table() ||
      !arrays[u].is_table() || arrays[u].shape().size() != 2 ||
      arrays[x].size() * arrays[y].size() != arrays[u].size() ||
      std::count(arrays[u].shape().begin(), arrays[u].shape().end(), arrays[x].size()) == 0)
    return {};
  // In a square table, y runs the way in which u changes more.
  const std::array<double, 2> steps = steps_in(arrays[u]);
  const std::size_t width = arrays[u].shape()[1];
  const bool y_runs_fastest =
      arrays[x].size() == arrays[y].size() ? steps[1] > steps[0] : width == arrays[y].size();
  std::map<std::size_t, SheetColumn> spread;
  for (const std::size_t axis : {x, y}) {
    SheetColumn& column = spread[axis] =
        arrays[axis].column({axis + 1, members[axis].name}, 0, 1, arrays[axis].size());
    const std::vector<double> values =
        std::exchange(column.values, std::vector<double>(arrays[u].size()));
    for (std::size_t i = 0; i < column.values.size(); ++i)
      column.values[i] = values[(axis == y) == y_runs_fastest ? i % width : i / width];
  }
  return spread;
}

}  // namespace

std::vector<Sheet> read_npy(std::string_view bytes) {
  std::vector<Sheet> sheets;
  while (!bytes.empty()) Array(bytes).add_sheets(sheets, "");
  return sheets;
}

// Arrays of one size are the columns of a sheet. A table that matches none of them is a sheet
// itself.
std::vector<Sheet> read_npz(std::string_view bytes) {
  const std::vector<Member> members = unzip(bytes);
  std::vector<Array> arrays;
  std::map<std::size_t, std::size_t> of_size;
  for (const Member& member : members) {
    std::string_view rest = member.bytes;
    ++of_size[arrays.emplace_back(rest).size()];
  }
  const auto is_unnamed = [](const Member& member) { return member.name.starts_with("arr_"); };
  const bool has_names = !std::all_of(members.begin(), members.end(), is_unnamed);

  std::vector<Sheet> sheets;
  std::map<std::size_t, Sheet> by_size;
  std::size_t columns = 0;
  const auto add_column = [&](SheetColumn column, std::size_t rows) {
    Sheet& sheet =
        by_size.try_emplace(rows, Sheet{.has_header = has_names, .rows = rows}).first->second;
    column.origin.position = ++columns;
    sheet.is_optional = true;
    sheet.columns.push_back(std::move(column));
  };
  std::map<std::size_t, SheetColumn> axes = spread_axes(members, arrays);
  for (const auto& axis : axes) ++of_size[axis.second.values.size()];
  std::vector<std::string> remarks;
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    const Array& array = arrays[i];
    const std::string& name = members[i].name;
    const std::vector<std::size_t>& shape = array.shape();
    if (axes.contains(i)) {
      const std::size_t rows = axes[i].values.size();
      add_column(std::move(axes[i]), rows);
    } else if (array.is_descriptive() || array.size() == 1) {
      remarks.push_back(excerpt(name));
    } else if (!array.is_table() ||
               (has_names && of_size[array.size()] > 1 && meaning_of(name).kind != Kind::unknown)) {
      add_column(array.column({i + 1, has_names ? name : ""}, 0, 1, array.size()), array.size());
    } else if (shape.size() == 2 && has_names &&
               (of_size.contains(shape[0]) || of_size.contains(shape[1])) &&
               meaning_of(name).kind != Kind::unknown) {
      // Several runs of one quantity, on the points of another array.
      const bool in_rows = of_size.contains(shape[1]);
      const std::size_t rows = shape[in_rows ? 1 : 0];
      require_few_sheets(array.size() / rows);
      for (std::size_t run = 0; run < array.size() / rows; ++run) {
        add_column(
            array.column({i + 1, fmt::format("{} ({} {})", name,
                                             meaning_of(name).names_coordinate() ? "output" : "run",
                                             run + 1)},
                         in_rows ? run * rows : run, in_rows ? 1 : shape[1], rows),
            rows);
      }
    } else {
      array.add_sheets(sheets, name);
    }
  }
  for (auto& sized : by_size) sheets.push_back(std::move(sized.second));
  if (sheets.empty()) throw InvalidInput("there are no arrays of numbers in it");
  for (Sheet& sheet : sheets) {
    if (!remarks.empty())
      sheet.notes.emplace_back(fmt::format("Single values and text, not scored: {}.",
                                           excerpt(fmt::to_string(fmt::join(remarks, ", ")), 200)));
  }
  return sheets;
}

}  // namespace blasius::validation::detail
