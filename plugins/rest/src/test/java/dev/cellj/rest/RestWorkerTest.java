package dev.cellj.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Action;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Worker;
import dev.cellj.fixtures.Disposable;
import dev.cellj.spi.WorkerAdapter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.lang.reflect.Proxy;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class RestWorkerTest {
    private static final WorkerAdapter.Instances PLAINLY = new WorkerAdapter.Instances() {
        @Override
        public <T> T create(Class<T> type) {
            try {
                return type.getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(type.getName(), e);
            }
        }
    };

    /** Has only {@code waitUntil}. */
    private static final ExecutionContext CONTEXT = (ExecutionContext) Proxy.newProxyInstance(
            ExecutionContext.class.getClassLoader(),
            new Class<?>[] {ExecutionContext.class},
            (_, _, arguments) -> Thread.startVirtualThread(new FutureTask<>(() -> {
                ((Action) arguments[0]).run();
                return true;
            })));

    @Path("/")
    public static final class PerRequest {
        @QueryParam("name")
        String name;

        @GET
        public String name() {
            return name;
        }
    }

    @Test
    void aClosedApplicationLetsGoOfItsClasses() throws Exception {
        Disposable.assertCollectedAfter(Greeter.class, type -> {
            Worker worker = RestWorker.start(type, PLAINLY);
            Request request = Request.get("http://localhost/greet?name=a|b%20c");
            assertThat(worker.fetch(request, null, CONTEXT).body().text()).isEqualTo("greet a|b c");
            ((AutoCloseable) worker).close();
        });
    }

    @Test
    void aFieldThatBelongsToOneRequestFailsTheStart() {
        assertThatThrownBy(() -> RestWorker.start(PerRequest.class, PLAINLY)).hasMessageContaining("its field name");
    }

    @Test
    void anApplicationMustListItsResources() {
        assertThatThrownBy(() -> RestWorker.start(Application.class, PLAINLY)).hasMessageContaining("getClasses()");
    }
}
