package dev.cellj.rest;

import jakarta.ws.rs.ext.RuntimeDelegate;
import java.util.Iterator;
import org.glassfish.jersey.internal.ServiceFinder;
import org.glassfish.jersey.server.internal.RuntimeDelegateImpl;

/** Has Jersey find its parts in this plugin. It would ask the context class loader, which is the Worker's. */
final class JerseyParts extends ServiceFinder.ServiceIteratorProvider {
    private final ServiceFinder.ServiceIteratorProvider standard = new ServiceFinder.DefaultServiceIteratorProvider();

    private JerseyParts() {}

    static void install() {
        ServiceFinder.setIteratorProvider(new JerseyParts());
        RuntimeDelegate.setInstance(new RuntimeDelegateImpl());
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
