# text/ and plot/ know nothing of results; the files beside this one say what a run's page holds.
add_library(jumpwise_report STATIC
  convergence.cpp
  figures.cpp
  image_figures.cpp
  image_grids.cpp
  image_plots.cpp
  jump_table.cpp
  overview.cpp
  page.cpp
  prior_panels.cpp
  report.cpp
  score_table.cpp
  settings.cpp
  signal_plot.cpp
  study_figures.cpp
  plot/axis.cpp
  plot/canvas.cpp
  plot/decimate.cpp
  plot/image_plot.cpp
  plot/marks.cpp
  plot/plot.cpp
  plot/raster.cpp
  text/escape.cpp
  text/numbers.cpp)
target_link_libraries(jumpwise_report PUBLIC jumpwise_files PRIVATE fmt::fmt)
set_source_files_properties(page.cpp PROPERTIES COMPILE_DEFINITIONS JUMPWISE_VERSION="${PROJECT_VERSION}")
