#pragma once

#include "blasius/report/process.hpp"
#include "support.hpp"

namespace blasius::report {

inline bool has_pdflatex() {
  return run_process({"kpsewhich", "booktabs.sty"}, "", 60).failure.empty();
}

/// Compiles text within an article, and expects it to fit the page.
inline void expect_typeset(const std::string& body, const std::string& package = "booktabs") {
  const testing_support::Scratch folder;
  const std::string path =
      folder.write("paper.tex", "\\documentclass{article}\\usepackage{" + package +
                                    "}\\begin{document}\n" + body + "\n\\end{document}\n");
  const ProcessResult result =
      run_process({"pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-output-directory",
                   folder / "", path},
                  "", 300);
  EXPECT_EQ(result.failure, "") << result.output;
  EXPECT_THAT(result.output, testing::Not(testing::ContainsRegex("Overfull|too large")));
}

}  // namespace blasius::report
