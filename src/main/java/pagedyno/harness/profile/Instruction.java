package pagedyno.harness.profile;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Failure;

/**
 * One x86-64 instruction, in {@code objdump}'s Intel syntax.
 *
 * @param operands without a direct jump's or call's target
 * @param target where a direct jump leads; else 0
 */
record Instruction(long address, String mnemonic, String operands, long target) {
    private static final Pattern LINE =
            Pattern.compile(" *(\\p{XDigit}+):\\s+(?:(?:bnd|notrack|data16|[cd]s) +)*(\\S+) *([^#]*).*");

    /** Decodes this JVM's own memory. Where it starts in the middle of an instruction, the decoder soon falls into step. */
    static List<Instruction> decode(long from, long to) throws IOException {
        byte[] code = MemorySegment.ofAddress(from).reinterpret(to - from).toArray(JAVA_BYTE);
        Path file = Files.write(Files.createTempFile("code-", ".bin"), code);
        Exec objdump = Exec.run(new ProcessBuilder(
                "objdump",
                "-Dz",
                "-bbinary",
                "-mi386:x86-64:intel",
                "--no-show-raw-insn",
                "--adjust-vma=" + from,
                file.toString()));
        if (!objdump.succeeded()) {
            throw new Failure("--asm needs objdump, which binutils has: " + objdump.lastLine());
        }
        return parse(objdump.output());
    }

    static List<Instruction> parse(String listing) {
        return listing.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(Instruction::of)
                .toList();
    }

    private static Instruction of(Matcher line) {
        long address = Long.parseUnsignedLong(line.group(1), 16);
        String mnemonic = line.group(2);
        String operands = line.group(3).strip();
        if (!mnemonic.matches("j\\w+|call") || !operands.matches("0x\\p{XDigit}+")) {
            return new Instruction(address, mnemonic, operands.replaceAll("\\w+ PTR ", ""), 0);
        }
        return new Instruction(
                address, mnemonic, "", mnemonic.equals("call") ? 0 : Long.parseUnsignedLong(operands.substring(2), 16));
    }

    boolean isBranch() {
        return target != 0 && !mnemonic.equals("jmp");
    }

    boolean neverFallsThrough() {
        return mnemonic.matches("jmp|ret|hlt|ud2|int3|\\(bad\\)");
    }
}
