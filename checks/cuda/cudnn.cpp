#include "checks/cuda/library.hpp"

namespace buildcheck::checks::cuda_cudnn {

Check check() { return cuda_library::check_of("cuda.cudnn", "cuDNN"); }

}  // namespace buildcheck::checks::cuda_cudnn
