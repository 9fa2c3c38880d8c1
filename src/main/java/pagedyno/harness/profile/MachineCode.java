package pagedyno.harness.profile;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stretch of instructions, with the ways that lead from one to another. Instructions are named by their index. */
final class MachineCode {
    /** HotSpot leaves compiled code by a call that has {@code ~(reason << 3 | action)} in this register. */
    private static final Pattern TRAP_REQUEST = Pattern.compile("esi,0xffffff(\\p{XDigit}{2})");

    /** So many instructions may save the frame's values before that call. */
    private static final int LONGEST_TRAP = 80;

    /** A longer loop is shown by its inner loops. */
    private static final int LONGEST_LOOP = 250;

    final List<Instruction> instructions;
    private final Map<Long, Integer> indexes = new HashMap<>();
    private final List<List<Integer>> successors = new ArrayList<>();
    private final List<List<Integer>> predecessors = new ArrayList<>();

    MachineCode(List<Instruction> instructions) {
        this.instructions = instructions;
        for (Instruction instruction : instructions) {
            indexes.put(instruction.address(), successors.size());
            successors.add(new ArrayList<>(2));
            predecessors.add(new ArrayList<>(2));
        }
        for (int at = 0; at < instructions.size(); at++) {
            if (!instructions.get(at).neverFallsThrough() && trapReason(at) < 0 && at + 1 < instructions.size()) {
                link(at, at + 1);
            }
            if (target(at) >= 0) {
                link(at, target(at));
            }
        }
    }

    private void link(int from, int to) {
        successors.get(from).add(to);
        predecessors.get(to).add(from);
    }

    /** Returns -1 for an address at which none starts. So do the next three where they have no answer. */
    int indexOf(long address) {
        return indexes.getOrDefault(address, -1);
    }

    int target(int jump) {
        return indexOf(instructions.get(jump).target());
    }

    /** The reason of the trap to which the code from here leads without a branch. */
    int trapFrom(int start) {
        int at = start;
        for (int step = 0; step < LONGEST_TRAP && at >= 0 && successors.get(at).size() == 1; step++) {
            at = successors.get(at).getFirst();
        }
        return at < 0 ? -1 : trapReason(at);
    }

    private int trapReason(int call) {
        if (!instructions.get(call).mnemonic().equals("call")) {
            return -1;
        }
        for (int at = call - 1; at >= Math.max(0, call - LONGEST_TRAP); at--) {
            Instruction before = instructions.get(at);
            if (before.mnemonic().matches("j\\w+|call") || before.operands().matches("[er]si,.*")) {
                Matcher request = TRAP_REQUEST.matcher(before.operands());
                return before.mnemonic().equals("mov") && request.matches()
                        ? (~Integer.parseInt(request.group(1), 16) & 0xFF) >> 3
                        : -1;
            }
        }
        return -1;
    }

    /** The instructions that an instruction both leads to and is reached from; none if it is in no loop. */
    BitSet loopAround(int member) {
        BitSet loop = new BitSet();
        loop.set(0, instructions.size());
        loop = cycleThrough(member, loop);
        while (loop.cardinality() > LONGEST_LOOP) {
            BitSet inside = (BitSet) loop.clone();
            BitSet whole = loop;
            whole.stream()
                    .filter(at -> !predecessors.get(at).stream().allMatch(whole::get))
                    .findFirst()
                    .ifPresent(inside::clear);
            BitSet inner = cycleThrough(member, inside);
            if (inner.isEmpty() || inner.equals(loop)) {
                break;
            }
            loop = inner;
        }
        return loop;
    }

    private BitSet cycleThrough(int member, BitSet allowed) {
        BitSet cycle = reached(member, successors, allowed);
        cycle.and(reached(member, predecessors, allowed));
        return cycle.get(member) ? cycle : new BitSet();
    }

    private static BitSet reached(int start, List<List<Integer>> ways, BitSet allowed) {
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(ways.get(start));
        while (!open.isEmpty()) {
            int at = open.pop();
            if (allowed.get(at) && !seen.get(at)) {
                seen.set(at);
                open.addAll(ways.get(at));
            }
        }
        return seen;
    }
}
