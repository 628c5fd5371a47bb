package library;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.util.NoSuchElementException;
import java.util.Set;

@ApplicationPath("api")
public final class App extends Application {
    @Override
    public Set<Class<?>> getClasses() {
        return Set.of(Books.class, Gone.class);
    }

    public static final class Gone implements ExceptionMapper<NoSuchElementException> {
        @Override
        public Response toResponse(NoSuchElementException e) {
            return Response.status(410).build();
        }
    }
}
