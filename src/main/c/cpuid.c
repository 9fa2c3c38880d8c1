/* One cpuid instruction, which a hypervisor may trap. Other processors have none. */
#ifdef __x86_64__
#include <cpuid.h>
#endif

int run_cpuid(void) {
#ifdef __x86_64__
    volatile unsigned highest = __get_cpuid_max(0, 0);
    return (int) highest;
#else
    return 0;
#endif
}
