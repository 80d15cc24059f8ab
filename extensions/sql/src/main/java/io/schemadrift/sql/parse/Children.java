package io.schemadrift.sql.parse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The nodes below a node of JSqlParser's tree, by its getters. Its visitors skip some children, and
 * a skipped name would be a missed break.
 */
final class Children {
  /**
   * These give no operand: a node's place, a field of a call's result, or a second view of others.
   */
  private static final Set<String> SKIPPED =
      Set.of(
          "getASTNode",
          "getParent",
          "getClass",
          "getAttribute",
          "getAttributeColumn",
          "getAllExpressions",
          "getIdentList",
          "getResolvedTable");

  private static final ClassValue<List<Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Stream.of(type.getMethods())
              .filter(
                  method -> method.getParameterCount() == 0 && method.getName().startsWith("get"))
              .filter(
                  method ->
                      !SKIPPED.contains(method.getName()) && mayHoldNames(method.getReturnType()))
              .sorted(Comparator.comparing(Method::getName))
              .toList();
        }
      };

  private Children() {}

  private static boolean mayHoldNames(Class<?> type) {
    return type == Object.class
        || Collection.class.isAssignableFrom(type)
        || (isNode(type) && !type.isEnum());
  }

  private static boolean isNode(Class<?> type) {
    return type.getName().startsWith("net.sf.jsqlparser.");
  }

  static List<Object> of(Object node) {
    List<Object> children = new ArrayList<>();
    if (node instanceof Collection<?> all) {
      children.addAll(all);
    } else if (node instanceof Map.Entry<?, ?> entry) {
      children.add(entry.getKey());
      children.add(entry.getValue());
    } else if (isNode(node.getClass()) && !(node instanceof Enum)) {
      for (Method getter : GETTERS.get(node.getClass())) {
        try {
          children.add(getter.invoke(node));
        } catch (InvocationTargetException e) {
          // A shortcut to a part that this node lacks. Another getter has what there is.
        } catch (IllegalAccessException e) {
          throw new LinkageError("Cannot call " + getter, e);
        }
      }
    }
    children.removeIf(Objects::isNull);
    return children;
  }
}
