#include "sources.hpp"

#include <vtkGenericDataObjectReader.h>
#include <vtkInformation.h>
#include <vtkLogger.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkOpenFOAMReader.h>
#include <vtkOutputWindow.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkVersionMacros.h>
#include <vtkXMLGenericDataObjectReader.h>

#include <charconv>
#include <map>

#include "blasius/flow/decimal.hpp"
#include "blasius/flow/error.hpp"
#include "fields.hpp"

namespace blasius::validation::reader {
namespace {

namespace fs = std::filesystem;

/// VTK reports a truncated file only here, and some of its readers only as a warning.
class Complaints : public vtkOutputWindow {
 public:
  static Complaints* New() {  // NOLINT(readability-identifier-naming): VTK's name for it.
    auto* const window = new Complaints;
    window->InitializeObjectBase();
    return window;
  }
  void DisplayText(const char* text) override {
    const std::string_view whole = text;
    const bool is_fault = whole.starts_with("ERROR") ||
                          whole.find("Error") != std::string_view::npos ||
                          whole.find("Unexpected") != std::string_view::npos;
    if (!is_fault || !first.empty()) return;
    // Past the place in VTK's source, and the address of the object.
    first = whole.substr(whole.find('\n') + 1);
    if (const std::size_t cause = first.find("): "); cause != std::string::npos)
      first.erase(0, cause + 3);
  }

  std::string first;
};

vtkSmartPointer<vtkDataObject> output_of(vtkAlgorithm& reader) {
  vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
  const vtkNew<Complaints> complaints;
  vtkOutputWindow::SetInstance(complaints);
  reader.UpdateWholeExtent();
  if (!complaints->first.empty() || reader.GetOutputDataObject(0) == nullptr) {
    throw InvalidInput(
        {"it is truncated or damaged, or VTK cannot read it: ",
         excerpt(detail::trimmed(complaints->first.substr(0, complaints->first.find('\n'))), 250)});
  }
  return reader.GetOutputDataObject(0);
}

/// The folders of a case that are named for a time.
std::map<double, std::string> times_in(const fs::path& folder) {
  std::map<double, std::string> times;
  if (!fs::is_directory(folder)) return times;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    double time = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), time).ptr ==
            name.data() + name.size() &&
        entry.is_directory())
      times[time] = name;
  }
  return times;
}

vtkSmartPointer<vtkDataObject> read_at(const fs::path& folder, double time) {
  const vtkNew<vtkOpenFOAMReader> reader;
  reader->SetFileName((folder / "case.foam").c_str());
  reader->CreateCellToPointOff();
  reader->CacheMeshOff();
#if VTK_MAJOR_VERSION == 9 && VTK_MINOR_VERSION < 3
  reader->DecomposePolyhedraOff();
#endif
  reader->UpdateInformation();
  reader->DisableAllPatchArrays();
  reader->SetPatchArrayStatus("internalMesh", 1);
  reader->GetOutputInformation(0)->Set(vtkStreamingDemandDrivenPipeline::UPDATE_TIME_STEP(), time);
  return output_of(*reader);
}

}  // namespace

Source open_file(const fs::path& path) {
  if (detail::lower_case(path.extension().string()) != ".vtk") {
    const vtkNew<vtkXMLGenericDataObjectReader> reader;
    reader->SetFileName(path.c_str());
    return {{output_of(*reader)}};
  }
  const vtkNew<vtkGenericDataObjectReader> reader;
  reader->SetFileName(path.c_str());
  reader->ReadAllScalarsOn();
  reader->ReadAllVectorsOn();
  reader->ReadAllFieldsOn();
  return {{output_of(*reader)}};
}

Source open_case(const fs::path& folder, std::optional<double> time) {
  std::map<double, std::string> whole = times_in(folder);
  if (!fs::is_directory(folder / "constant/polyMesh")) whole.clear();
  std::map<double, std::string> times = times_in(folder / "processor0");
  times.insert(whole.begin(), whole.end());
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::map<double, std::string> collated = times_in(entry.path());
    if (entry.path().filename().string().starts_with("processors") && !collated.empty() &&
        (times.empty() || collated.rbegin()->first > times.rbegin()->first) && !time)
      throw InvalidInput(
          "its latest time is in collated files, which VTK cannot read: run reconstructPar");
  }
  if (times.empty())
    throw InvalidInput("it is a folder, but no OpenFOAM case with a mesh and results");
  const auto& [latest, latest_name] = *times.rbegin();
  if (!time && latest == 0)
    throw InvalidInput("the case has only its initial time, 0: it has not been run");
  if (time && !times.contains(*time))
    throw InvalidInput(
        {"the case has no time ", shortest_text(*time), "; its latest is ", latest_name});
  const double chosen = time.value_or(latest);
  if (whole.contains(chosen)) return {{read_at(folder, chosen)}, times[chosen]};

  Source source{{}, times[chosen]};
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with("processor") ||
        name.find_first_not_of("0123456789", 9) != std::string::npos)
      continue;
    const fs::path part = folder / ("processor" + std::to_string(source.parts.size()));
    if (!times_in(part).contains(chosen))
      throw InvalidInput(
          {"it is incomplete: ", part.filename().string(), " has no time ", source.time});
    source.parts.push_back(read_at(part, chosen));
  }
  return source;
}

}  // namespace blasius::validation::reader
