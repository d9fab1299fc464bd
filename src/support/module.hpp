#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

namespace feasibly {

// Loading Arrow, FLINT or HiGHS would slow every short run, so each is behind a module that is opened on
// first use. The modules lie beside this library.
template <class Function>
static Function* function_in_module(const char* file, const char* name) {
  static const char in_this_library = 0;
  Dl_info library{};
  dladdr(&in_this_library, &library);
  void* module =
      dlopen(std::filesystem::path(library.dli_fname).replace_filename(file).c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* function = module == nullptr ? nullptr : dlsym(module, name);
  if (function == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace feasibly
