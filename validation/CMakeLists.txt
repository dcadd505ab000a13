add_subdirectory(read)
add_subdirectory(score)
if(BLASIUS_SCORE_ONLY)
  return()
endif()
add_subdirectory(papers)

# All three rooms, and the networks.
add_library(blasius_validation INTERFACE)
add_library(blasius::validation ALIAS blasius_validation)
set_target_properties(blasius_validation PROPERTIES EXPORT_NAME validation)
target_link_libraries(blasius_validation INTERFACE blasius::papers)
