package pagedyno.harness.profile;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Instructions that the source code did not ask for. */
public enum Overhead {
    /** A branch to HotSpot's trap for a failed range check, and the comparison before it. */
    BOUNDS_CHECK("bounds check", "bounds checks"),
    /** An access to a stack slot, or a value that is parked in a vector register. */
    SPILL("spill", "spills and reloads"),
    /** The test by which the JVM can stop a thread. */
    SAFEPOINT("safepoint", "safepoint polls");

    /** HotSpot's {@code Reason_range_check}. */
    private static final int RANGE_CHECK = 3;

    /** Its {@code Reason_intrinsic}, with which {@code Objects.checkIndex} tests that the length is not negative. */
    private static final int INTRINSIC = 6;

    private static final Pattern STACK_SLOT = Pattern.compile("\\[rsp([+-]0x\\p{XDigit}+)?]");
    private static final Pattern VECTOR_REGISTER = Pattern.compile("[xyz]mm(\\d+)");
    private static final Pattern POLL = Pattern.compile("\\[(\\w+)(?:\\+0x0)?],eax");

    /** How far apart the two instructions of a check or a poll may lie. */
    private static final int REACH = 12;

    final String mark;
    final String plural;

    Overhead(String mark, String plural) {
        this.mark = mark;
        this.plural = plural;
    }

    /** Marks the instructions of one loop or stretch. Compiled C has only spills. */
    static Map<Integer, Overhead> in(MachineCode code, BitSet region, boolean isJava) {
        Map<Integer, Overhead> marks = new HashMap<>();
        Set<String> computing = region.stream()
                .mapToObj(code.instructions::get)
                .filter(instruction -> !isRegisterMove(instruction))
                .flatMap(Overhead::vectorRegisters)
                .collect(toSet());
        region.stream().forEach(at -> {
            Instruction one = code.instructions.get(at);
            if ((STACK_SLOT.matcher(one.operands()).find() && !one.mnemonic().equals("lea"))
                    || (isRegisterMove(one) && vectorRegisters(one).noneMatch(computing::contains))) {
                marks.put(at, SPILL);
            }
            if (isJava) {
                markCheck(code, at, marks);
                markPoll(code, at, marks);
            }
        });
        return marks;
    }

    private static boolean isRegisterMove(Instruction instruction) {
        return instruction.mnemonic().matches("v?mov[dq]")
                && instruction.operands().matches("xmm\\d+,[er]\\w+|[er]\\w+,xmm\\d+");
    }

    private static Stream<String> vectorRegisters(Instruction instruction) {
        return VECTOR_REGISTER.matcher(instruction.operands()).results().map(register -> register.group(1));
    }

    private static void markCheck(MachineCode code, int at, Map<Integer, Overhead> marks) {
        Instruction branch = code.instructions.get(at);
        IntPredicate isCheck = reason -> reason == RANGE_CHECK
                || (reason == INTRINSIC && branch.mnemonic().matches("jl|js"));
        if (branch.isBranch()
                && at + 1 < code.instructions.size()
                && IntStream.of(code.target(at), at + 1).map(code::trapFrom).anyMatch(isCheck)) {
            marks.put(at, BOUNDS_CHECK);
            before(code, at, one -> one.mnemonic().matches("cmp|test"))
                    .ifPresent(comparison -> marks.put(comparison, BOUNDS_CHECK));
        }
    }

    /** A loop loads the address of a page from its thread, which is in r15, and reads that page. A return compares the stack pointer. */
    private static void markPoll(MachineCode code, int at, Map<Integer, Overhead> marks) {
        Instruction one = code.instructions.get(at);
        Matcher poll = POLL.matcher(one.operands());
        if (one.mnemonic().equals("test") && poll.matches()) {
            marks.put(at, SAFEPOINT);
            before(code, at, load -> load.operands().startsWith(poll.group(1) + ",[r15+"))
                    .ifPresent(load -> marks.put(load, SAFEPOINT));
        } else if (one.mnemonic().equals("cmp") && one.operands().startsWith("rsp,[r15+")) {
            marks.put(at, SAFEPOINT);
            marks.put(at + 1, SAFEPOINT);
        }
    }

    private static OptionalInt before(MachineCode code, int at, Predicate<Instruction> wanted) {
        return IntStream.iterate(at - 1, earlier -> earlier >= Math.max(0, at - REACH), earlier -> earlier - 1)
                .filter(earlier -> wanted.test(code.instructions.get(earlier)))
                .findFirst();
    }
}
