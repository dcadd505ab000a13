#pragma once

#include <zip.h>

#include "support.hpp"

namespace blasius::testing_support {

inline std::string npy(const std::string& order, const std::string& shape,
                       const std::vector<double>& values) {
  const std::string header =
      "{'descr': '<f8', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), 8 * values.size());
}

inline std::string npz(const std::vector<std::pair<std::string, std::string>>& arrays) {
  const Scratch folder;
  zip_t* const archive = zip_open((folder / "a.npz").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : arrays)
    zip_file_add(archive, (name + ".npy").c_str(),
                 zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_close(archive);
  return folder.read("a.npz");
}

}  // namespace blasius::testing_support
