# Only the toolkit's headers are needed to build. The driver and NVRTC are opened at run time, so the
# program also starts on machines that have neither.
if(CUDAToolkit_FOUND)
  add_library(myxo_cuda STATIC api.cpp discover.cpp driver.cpp module.cpp nvrtc.cpp readback.cpp)
  target_include_directories(myxo_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(myxo_cuda PRIVATE MYXO_CUDA_MAJOR=${CUDAToolkit_VERSION_MAJOR})
  target_link_libraries(myxo_cuda PRIVATE ${CMAKE_DL_LIBS})
else()
  add_library(myxo_cuda STATIC absent.cpp)
endif()
target_link_libraries(myxo_cuda PUBLIC myxo_compute)
