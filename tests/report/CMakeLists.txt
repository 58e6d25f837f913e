jumpwise_test(report_test SOURCES image_report_test.cpp plot_test.cpp report_test.cpp LIBRARIES jumpwise_report)
