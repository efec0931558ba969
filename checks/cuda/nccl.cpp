#include "checks/cuda/library.hpp"

namespace buildcheck::checks::cuda_nccl {

Check check() { return cuda_library::check_of("cuda.nccl", "NCCL"); }

}  // namespace buildcheck::checks::cuda_nccl
