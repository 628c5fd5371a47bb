package dev.cellj.rest;

import jakarta.ws.rs.ext.RuntimeDelegate;
import java.util.Iterator;
import java.util.logging.Logger;
import org.glassfish.jersey.internal.ServiceFinder;
import org.glassfish.jersey.server.internal.RuntimeDelegateImpl;

/** Has Jersey find its parts in this plugin. It would ask the context class loader, which is the Worker's. */
final class JerseyParts extends ServiceFinder.ServiceIteratorProvider {
    /** Held, since a logger that is collected forgets its filter. */
    private static final Logger PROVIDERS = Logger.getLogger("org.glassfish.jersey.internal.inject.Providers");

    private final ServiceFinder.ServiceIteratorProvider standard = new ServiceFinder.DefaultServiceIteratorProvider();

    private JerseyParts() {}

    static void install() {
        ServiceFinder.setIteratorProvider(new JerseyParts());
        RuntimeDelegate.setInstance(new RuntimeDelegateImpl());
        // Jersey says of each resource instance that it is no provider and is ignored, and then serves it.
        PROVIDERS.setFilter(entry -> !entry.getMessage().contains("does not implement any provider interfaces"));
    }

    @Override
    public <T> Iterator<T> createIterator(Class<T> service, String name, ClassLoader context, boolean lenient) {
        return standard.createIterator(service, name, getClass().getClassLoader(), lenient);
    }

    @Override
    public <T> Iterator<Class<T>> createClassIterator(
            Class<T> service, String name, ClassLoader context, boolean lenient) {
        return standard.createClassIterator(service, name, getClass().getClassLoader(), lenient);
    }
}
