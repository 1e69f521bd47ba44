find_package(OpenCL REQUIRED)
add_library(myxo_opencl STATIC discover.cpp driver.cpp module.cpp pocl_cache.cpp)
target_compile_definitions(myxo_opencl PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(myxo_opencl PUBLIC myxo_compute PRIVATE OpenCL::OpenCL)
