import { create } from 'zustand';

export const useLayoutStore = create(() => ({
  screenTitle: '',
  /** In a narrow window, the sidebar is a modal drawer. */
  isDrawerOpen: false,
}));

export const openDrawer = (): void => useLayoutStore.setState({ isDrawerOpen: true });
export const closeDrawer = (): void => useLayoutStore.setState({ isDrawerOpen: false });
