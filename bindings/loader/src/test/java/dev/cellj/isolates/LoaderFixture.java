package dev.cellj.isolates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.loader.LoadedWorker;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.api.loader.WorkerLoader;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.spi.Host;
import dev.cellj.spi.json.InstalledJson;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** A host for each test. All share one provider, and so one warm compiler. */
abstract class LoaderFixture {
    static final ManualTime TIME = new ManualTime();
    static final LoaderProvider PROVIDER = new LoaderProvider(new Host(
            Path.of("unused"),
            name -> name.equals("LOADER_PROCESSES")
                    ? Optional.of("2")
                    : name.equals("LOADER_HEAP_MB") ? Optional.of("128") : Optional.empty(),
            TIME,
            new Random(1)));

    static {
        InstalledJson.install(FakeHost.VALUES.json());
    }

    final FakeHost host = new FakeHost(PROVIDER);
    final WorkerLoader loader = host.loader;

    @AfterEach
    void stopHost() {
        host.close();
    }

    /** A Worker that answers with the value of a switch on the path, which has these cases. */
    static WorkerCode worker(String members, String cases) {
        return WorkerCode.ofSource("Main", """
                import dev.cellj.api.*;
                import java.util.*;
                public class Main implements Worker {
                    static int calls;
                    %s
                    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
                        Object answer = switch (request.path().substring(1)) {
                            %s
                            default -> ++calls;
                        };
                        return answer instanceof Response response ? response : Response.text("" + answer);
                    }
                }
                """.formatted(members, cases));
    }

    static String get(LoadedWorker worker, String path) {
        return get(worker.entrypoint(), path);
    }

    static String get(Fetcher stub, String path) {
        return stub.fetch(Request.get("http://loaded.invalid/" + path)).body().text();
    }

    static void assertFails(ErrorCode code, String message, ThrowingCallable call) {
        assertThatExceptionOfType(CellJException.class).isThrownBy(call).satisfies(e -> {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(code);
            assertThat(e.getMessage()).containsIgnoringCase(message);
        });
    }
}
