#include "checks/cuda/library.hpp"

namespace buildcheck {

Check cuda_nccl() { return cuda_library_check("cuda.nccl", "NCCL"); }

}  // namespace buildcheck
