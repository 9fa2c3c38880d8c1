package pagedyno.harness.turns;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.suite.Layout;
import pagedyno.harness.suite.row.JmhStub;
import pagedyno.harness.suite.row.RowBenchmark;

/** What spares the JIT of a fork work that no figure depends on. A fork spends most of its time waiting for the JIT. */
final class JitSettings {
    /**
     * C2 takes a method after about a third of the usual calls, however long its queue is: a pass or two show it every
     * branch, and code that still counts its branches is three times slower. A method with a long loop needs only a
     * hundred calls, as it may serve a rare kind of page. A loop is compiled while it runs (OSR) only late, since its
     * method is soon compiled whole.
     */
    private static final List<String> THRESHOLDS = List.of(
            "-XX:Tier4InvocationThreshold=1800",
            "-XX:Tier3MinInvocationThreshold=8",
            "-XX:Tier4MinInvocationThreshold=100",
            "-XX:Tier4LoadFeedback=1000",
            "-XX:Tier3DelayOn=1000",
            "-XX:Tier3BackEdgeThreshold=600000",
            "-XX:Tier4BackEdgeThreshold=1500000");

    /** The timer and the JDK's class generator stay with the quick compiler, C1, as a suite's checks do. */
    private static final List<String> LEFT_TO_C1 = List.of(
            JitSettings.class.getPackageName().replace('.', '/') + "/*.*",
            methods(Watchdog.class, "check"),
            methods(RowBenchmark.class, "verifyPass"),
            methods(JmhStub.class, "*"),
            methods(ThreadTimes.class, "*"),
            methods(LinuxThreads.class, "*"),
            "*.*_SingleShotTime",
            "jdk/internal/classfile/*.*",
            "java/lang/classfile/*.*",
            "java/lang/constant/*.*",
            "jdk/internal/constant/*.*",
            "java/lang/invoke/MethodType*.*",
            "java/lang/invoke/InvokerBytecodeGenerator*.*",
            "java/lang/invoke/LambdaFormEditor*.*",
            "java/lang/invoke/LambdaForm$Name*.*",
            "java/lang/invoke/LambdaFormBuffer.*",
            "java/lang/invoke/MemberName*.*");

    private JitSettings() {}

    private static String methods(Class<?> type, String pattern) {
        return type.getName().replace('.', '/') + "." + pattern;
    }

    static List<String> flags(Layout layout) {
        Path directives =
                Jvms.scratch().resolve("directives-" + ProcessHandle.current().pid());
        WholeFiles.write(
                directives,
                Stream.concat(LEFT_TO_C1.stream(), layout.checks().stream())
                        .collect(joining("\", \"", "[{match: [\"", "\"], c2: {Exclude: true}}]")));
        List<String> flags = new ArrayList<>(THRESHOLDS);
        flags.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:CompilerDirectivesFile=" + directives));
        // The rows rest while the JIT works. So their queued methods must not expire, and C2 can have a second core.
        flags.add("-XX:TieredCompileTaskTimeout=600000");
        if (Runtime.getRuntime().availableProcessors() < 4) {
            flags.addAll(List.of("-XX:CICompilerCount=3", "-XX:-UseDynamicNumberOfCompilerThreads"));
        }
        return flags;
    }
}
