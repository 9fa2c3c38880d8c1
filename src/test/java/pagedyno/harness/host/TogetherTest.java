package pagedyno.harness.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import pagedyno.harness.result.Failure;

class TogetherTest {
    @Test
    void theResultsKeepTheOrderOfTheTasks() {
        CompletableFuture<String> secondHasRun = new CompletableFuture<>();
        Supplier<String> second = () -> {
            secondHasRun.complete("first");
            return "second";
        };
        assertThat(new Together<>(List.of(secondHasRun::join, second), () -> {}).await())
                .containsExactly("first", "second");
    }

    @Test
    void aFailureEndsTheWaitForATaskThatNeverEnds() {
        CompletableFuture<String> released = new CompletableFuture<>();
        CompletableFuture<Boolean> told = new CompletableFuture<>();
        Supplier<String> failing = () -> {
            throw new Failure("it crashed");
        };
        assertThatThrownBy(new Together<>(List.of(released::join, failing), () -> told.complete(true))::await)
                .isInstanceOf(Failure.class)
                .hasMessage("it crashed");
        assertThat(told.join()).isTrue();
        released.complete("");
    }
}
