#include "checks/cuda/library.hpp"

namespace buildcheck {

Check cuda_cudnn() { return cuda_library_check("cuda.cudnn", "cuDNN"); }

}  // namespace buildcheck
