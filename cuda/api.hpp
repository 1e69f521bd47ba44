#pragma once

#include <cuda.h>
#include <cudaGL.h>

#include <string_view>

#include "cuda/library.hpp"

namespace myxo::cuda {

// The part of the CUDA driver that Myxo calls.
struct Api {
  void* library;
  MYXO_IMPORT(cuInit);
  MYXO_IMPORT(cuDriverGetVersion);
  MYXO_IMPORT(cuGetErrorString);
  MYXO_IMPORT(cuDeviceGetCount);
  MYXO_IMPORT(cuDeviceGet);
  MYXO_IMPORT(cuDeviceGetName);
  MYXO_IMPORT(cuDeviceGetAttribute);
  MYXO_IMPORT(cuDeviceTotalMem);
  MYXO_IMPORT(cuDevicePrimaryCtxRetain);
  MYXO_IMPORT(cuDevicePrimaryCtxRelease);
  MYXO_IMPORT(cuCtxSetCurrent);
  MYXO_IMPORT(cuStreamCreate);
  MYXO_IMPORT(cuStreamDestroy);
  MYXO_IMPORT(cuStreamWaitEvent);
  MYXO_IMPORT(cuStreamSynchronize);
  MYXO_IMPORT(cuMemGetInfo);
  MYXO_IMPORT(cuMemAlloc);
  MYXO_IMPORT(cuMemFree);
  MYXO_IMPORT(cuMemAllocHost);
  MYXO_IMPORT(cuMemFreeHost);
  MYXO_IMPORT(cuMemcpyHtoD);
  MYXO_IMPORT(cuMemcpyDtoH);
  MYXO_IMPORT(cuMemcpyDtoHAsync);
  MYXO_IMPORT(cuMemcpyDtoDAsync);
  MYXO_IMPORT(cuMemcpy2D);
  MYXO_IMPORT(cuMemsetD8Async);
  MYXO_IMPORT(cuArray3DCreate);
  MYXO_IMPORT(cuArrayDestroy);
  MYXO_IMPORT(cuSurfObjectCreate);
  MYXO_IMPORT(cuSurfObjectDestroy);
  MYXO_IMPORT(cuModuleLoadData);
  MYXO_IMPORT(cuModuleUnload);
  MYXO_IMPORT(cuModuleGetFunction);
  MYXO_IMPORT(cuFuncGetAttribute);
  MYXO_IMPORT(cuLaunchKernel);
  MYXO_IMPORT(cuEventCreate);
  MYXO_IMPORT(cuEventDestroy);
  MYXO_IMPORT(cuEventRecord);
  MYXO_IMPORT(cuEventSynchronize);
  MYXO_IMPORT(cuEventElapsedTime);
  MYXO_IMPORT(cuGLGetDevices);
  MYXO_IMPORT(cuGraphicsGLRegisterBuffer);
  MYXO_IMPORT(cuGraphicsUnregisterResource);
  MYXO_IMPORT(cuGraphicsMapResources);
  MYXO_IMPORT(cuGraphicsUnmapResources);
  MYXO_IMPORT(cuGraphicsResourceGetMappedPointer);
};

bool driver_is_installed();
const Api& api();
// Returns advice for the user about a failure, or an empty string.
const char* advice_for(CUresult status);
void check(CUresult status, std::string_view action);

}  // namespace myxo::cuda
