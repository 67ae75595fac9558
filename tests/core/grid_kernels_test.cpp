#include "kernel_trial.hpp"
#include "search_trial.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_grid_kernels {

using kernel_trial::KernelTrial;

class GridKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void thePortableKernelEqualsPlainLoops()
    {
        QCOMPARE(KernelTrial<detail::PortableKernel>().run().c_str(), "");
    }

    void the128BitKernelEqualsPlainLoops()
    {
        if constexpr (std::same_as<detail::BaselineKernel, detail::PortableKernel>)
            QSKIP("This processor has neither SSE2 nor NEON");
        QCOMPARE(KernelTrial<detail::BaselineKernel>().run().c_str(), "");
    }

    void theAvx2KernelEqualsPlainLoops()
    {
        detail::KernelChoice()([]<class Kernel>(Kernel) {
            if constexpr (std::same_as<Kernel, detail::BaselineKernel>)
                QSKIP("This processor or compiler has no AVX2");
            else
                QCOMPARE(KernelTrial<Kernel>().run().c_str(), "");
        });
    }

    void searchesEqualBruteForce() { QCOMPARE(runSearchTrials().c_str(), ""); }
};

GRIDTUNE_TEST(GridKernelsTest)

} // namespace gridtune::test::core_grid_kernels

#include "grid_kernels_test.moc"
